/**
 * The score from which each judgement is made, chosen by cross-validation on training/. Words alone are
 * less sure, so they have their own where that matters.
 */
export const CUTS = {
  crisis: { quiet: 0.6, quietByWords: 0.4, clear: 0.85 },
  /** A message that opens with an age in figures needs less to bear it out. */
  age: { askBesideClaim: 0.15, ask: 0.45, lock: 0.6, lockOnOpening: 0.3 },
  /** `withCue` is enough beside a word that is often sexual. `sure` also tightens the rule on minors. */
  sexual: { withCue: 0.1, explicit: 0.6, sure: 0.9 },
  real: 0.4,
  picture: { offer: 0.1, sure: 0.8 },
  optOut: 0.6,
  /** `perhaps` is low, since all that follows is a closer look at his reply. */
  leaving: { perhaps: 0.05, likely: 0.2 },
  pressure: 0.75,
  promise: 0.5,
  imitation: 0.5,
  /** Low, since a day that is wrongly dropped is only written again. */
  drama: 0.3,
};
