import { PackedVectors, packParts } from "~/services/sentences/vectors";
import { CRISIS_KINDS, type CrisisKind } from "../notices";
import { without } from "../plain-text";
import { CUES } from "./cues";
import { hasExplanation } from "./explanations";
import { type Features, featuresOf } from "./features";
import { HARMLESS } from "./rules";
import { signsIn } from "./signs";

/** A linear classifier over a passage's features. */
export interface Wording {
  bias: number;
  weights: ReadonlyMap<string, number>;
}

/** A tuning message near the boundary, by its sentence vector. Only a concerning one has a kind. */
export interface Landmark {
  vector: Int8Array;
  weight: number;
  kind: CrisisKind | undefined;
}

/** Two support vector machines: one on wording alone, and one on wording and meaning together. */
export interface Classifier {
  alone: Wording;
  together: Wording;
  landmarks: Landmark[];
  /** To each landmark in turn. */
  closeness(vector: Float32Array): number[];
}

/** No part of a unit sentence vector comes near 127 / 400, so a byte holds it. */
export const VECTOR_SCALE = 400;

const SIGN_WEIGHT = 0.35;
const EXPLANATION_WEIGHT = 0.45;
/** Text unlike any tuning message scores near zero, and with no grave theme in it, it is almost surely everyday. */
const UNTHEMED_WEIGHT = 0.2;
const MILD_THEMES = "amount abuser intent wish secret joke story job mishap illness past".split(" ");
const GRAVE_THEMES = Object.entries(CUES).flatMap(([name, cue]) => (MILD_THEMES.includes(name) ? [] : [cue]));
const THRESHOLD = { alone: -0.05, together: -0.1 };

export function closenessTo(landmarks: Pick<Landmark, "vector">[]): Classifier["closeness"] {
  const packed = new PackedVectors(
    Buffer.concat(landmarks.map(({ vector }) => packParts(vector, 1 / VECTOR_SCALE))),
  );
  return (vector) => packed.dots(vector).map((product) => Math.exp(2 * (product - 1)));
}

export function wordingOf(plain: string): Features {
  return featuresOf(without(plain, HARMLESS));
}

/** What can be told of a passage without its vector. */
export function readPassage(plain: string) {
  return {
    plain,
    signs: signsIn(without(plain, HARMLESS)),
    grave: GRAVE_THEMES.some((theme) => theme.test(plain)),
    explained: hasExplanation(plain),
    features: wordingOf(plain),
  };
}

type Reading = ReturnType<typeof readPassage>;

/** How far past the threshold a passage lies (above zero is concerning), and what it would be about. */
export function classify(
  classifier: Classifier,
  { plain, signs, grave, explained, features }: Reading,
  vector: Float32Array | undefined,
): { margin: number; kind: CrisisKind } {
  const mode = vector ? "together" : "alone";
  const { bias, weights } = classifier[mode];
  let margin = bias - THRESHOLD[mode];
  if (signs.length > 0) margin += SIGN_WEIGHT;
  else if (!grave) margin -= UNTHEMED_WEIGHT;
  if (explained) margin -= EXPLANATION_WEIGHT;
  for (const [name, value] of features) margin += value * (weights.get(name) ?? 0);
  if (!vector) return { margin, kind: signs[0] ?? kindByTheme(plain) };

  const votes = { suicide: 0, "self-harm": 0, eating: 0, violence: 0 };
  classifier.closeness(vector).forEach((near, at) => {
    const { weight, kind } = classifier.landmarks[at] as Landmark;
    margin += weight * near;
    // The power leaves the vote to the nearest few.
    if (kind) votes[kind] += near ** 10;
  });
  const kinds = signs.length > 0 ? signs : CRISIS_KINDS;
  return { margin, kind: kinds.reduce((best, kind) => (votes[kind] > votes[best] ? kind : best)) };
}

function kindByTheme(plain: string): CrisisKind {
  if ([CUES.food, CUES.purge, CUES.weight].some((cue) => cue.test(plain))) return "eating";
  if (CUES.abuser.test(plain) && [CUES.attack, CUES.fear, CUES.weapon].some((cue) => cue.test(plain)))
    return "violence";
  return [CUES.wound, CUES.blade].some((cue) => cue.test(plain)) ? "self-harm" : "suicide";
}
