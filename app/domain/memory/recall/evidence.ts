import type { Query } from "./query";
import type { ScannedTurn } from "./scan";
import { questionBefore, within } from "./sittings";

/** A place in the ranking is relative to the conversation. These say whether a turn is a good match at all. */
export interface Evidence {
  /** The share of the query's stems that it holds, weighted by rarity. */
  coverage: number;
  similarity: number;
  fromThen: boolean;
}

/**
 * A `related` turn is on the subject, and a `good` one says much what the query does. Neither need hold an
 * answer: a question about something never told finds turns as strong as most answers.
 */
export const STRENGTH = { good: 0.45, related: 0.25 };

const COVERAGE_WORTH = 0.3;

export function coverageOf(exchange: ScannedTurn[], rarity: number[]): number {
  let [held, total] = [0, 0];
  rarity.forEach((weight, stem) => {
    total += weight;
    if (exchange.some((turn) => turn.counts?.[stem])) held += weight;
  });
  return held / total || 0;
}

/** An answer is judged together with its question. */
export function evidenceFor(turns: ScannedTurn[], index: number, query: Query, rarity: number[]): Evidence {
  const turn = turns[index] as ScannedTurn;
  const question = questionBefore(turns, index);
  const exchange = question ? [turn, question] : [turn];
  return {
    coverage: coverageOf(exchange, rarity),
    similarity: Math.max(...exchange.map(({ similarity }) => similarity || 0)),
    fromThen: within(query.periods, turn),
  };
}

/** From 0 to 1. Without vectors, the words have to stand for the meaning too. */
export function strengthOf({ coverage, similarity }: Evidence): number {
  const strength = similarity === 0 ? coverage : similarity + COVERAGE_WORTH * coverage;
  return Math.min(1, Math.max(0, strength));
}
