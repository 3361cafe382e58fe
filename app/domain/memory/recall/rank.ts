import { setImmediate as breathe } from "node:timers/promises";
import { type Counted, rarities, relativeBm25 } from "./bm25";
import { closestStatements } from "./closest";
import { MINUTE, TRAITS } from "./entry";
import type { Query } from "./query";
import type { Span } from "./query-dates";
import type { ScannedTurn } from "./scan";

const WEIGHTS = {
  meaning: 0.2,
  questionBefore: 0.5,
  twoBefore: 0.4,
  after: 0.2,
  sitting: 0.8,
  speaker: 0.9,
  period: 1.3,
  day: 0.7,
  length: 0.4,
  opening: 0.3,
  firstPerson: 0.2,
  timeWord: 0.8,
};

const SITTING_GAP_MINUTES = 3 * 60;

interface RankedTurn {
  id: number;
  score: number;
  /** Scores are relative to the conversation. These say whether the turn is a good match at all. */
  evidence: Evidence;
}

export interface Evidence {
  /** The share of the query's stems that it holds, weighted by rarity. */
  coverage: number;
  similarity: number;
  fromThen: boolean;
  /** It has its place for being closest in meaning, whatever its score. */
  closest: boolean;
}

interface Sitting extends Counted {
  start: number;
  end: number;
  bestMeaning: number;
}

/** The best turns for a query, each read as part of its conversation. */
export async function rank(turns: ScannedTurn[], query: Query, limit: number): Promise<RankedTurn[]> {
  const rarity = rarities(turns, query.stems.length);
  const words = relativeBm25(turns, rarity);
  const meaning = zScores(turns);
  await breathe();
  const sittings = sittingsOf(turns, meaning);
  const sittingWords = relativeBm25(sittings, rarities(sittings, query.stems.length));
  await breathe();

  const lent = (index: number) => (words[index] ?? 0) + WEIGHTS.meaning * Math.max(0, meaning[index] ?? 0);
  const best: { index: number; score: number }[] = [];
  sittings.forEach(({ start, end, bestMeaning }, sitting) => {
    const shared = WEIGHTS.sitting * ((sittingWords[sitting] ?? 0) + WEIGHTS.meaning * bestMeaning);
    for (let index = start; index < end; index++) {
      let score = (words[index] ?? 0) + WEIGHTS.meaning * (meaning[index] ?? 0) + shared;
      if (index > start && has(turns[index - 1], TRAITS.question))
        score += WEIGHTS.questionBefore * lent(index - 1);
      score += index < start + 2 ? WEIGHTS.opening : WEIGHTS.twoBefore * lent(index - 2);
      if (index + 1 < end) score += WEIGHTS.after * lent(index + 1);
      score += ownWorth(turns[index] as ScannedTurn, query);

      if (best.length === limit && score < (best.at(-1)?.score ?? 0)) continue;
      // Of two equal turns, the newer goes first.
      const place = best.findIndex((other) => other.score <= score);
      best.splice(place < 0 ? best.length : place, 0, { index, score });
      if (best.length > limit) best.pop();
    }
  });

  const closest = closestStatements(turns, query);
  const placed = [
    ...closest.map((index) => ({ index, score: Infinity })),
    ...best.filter(({ index }) => !closest.includes(index)),
  ];
  return placed.slice(0, limit).map(({ index, score }) => {
    const turn = turns[index] as ScannedTurn;
    const before = turns[index - 1];
    const answers = before && has(before, TRAITS.question) && !isGap(before, turn);
    const evidence = evidenceFor(answers ? [turn, before] : [turn], rarity);
    const fromThen = within(query.periods, turn);
    return { id: turn.id, score, evidence: { ...evidence, fromThen, closest: closest.includes(index) } };
  });
}

function ownWorth(turn: ScannedTurn, query: Query): number {
  let worth = WEIGHTS.length * Math.log(1 + turn.length);
  if (query.speaker === (has(turn, TRAITS.husband) ? "husband" : "user")) worth += WEIGHTS.speaker;
  if (within(query.periods, turn)) worth += WEIGHTS.period;
  if (within(query.days, turn)) worth += WEIGHTS.day;
  if (has(turn, TRAITS.firstPerson)) worth += WEIGHTS.firstPerson;
  if (query.asksWhen && has(turn, TRAITS.timeWord)) worth += WEIGHTS.timeWord;
  return worth;
}

/** A turn without a vector counts as average. */
function zScores(turns: ScannedTurn[]): Float64Array {
  let count = 0;
  let sum = 0;
  let squares = 0;
  for (const { similarity } of turns) {
    if (Number.isNaN(similarity)) continue;
    count++;
    sum += similarity;
    squares += similarity ** 2;
  }
  const mean = sum / count;
  const deviation = Math.sqrt(squares / count - mean ** 2);
  const scores = new Float64Array(turns.length);
  return deviation > 1e-6
    ? scores.map((_, at) => ((turns[at]?.similarity ?? mean) - mean) / deviation || 0)
    : scores;
}

function sittingsOf(turns: ScannedTurn[], meaning: Float64Array): Sitting[] {
  const sittings: Sitting[] = [];
  let sitting: Sitting | undefined;
  turns.forEach((turn, index) => {
    if (!sitting || isGap(turns[index - 1] ?? turn, turn)) {
      sitting = { start: index, end: index, length: 0, counts: undefined, bestMeaning: -Infinity };
      sittings.push(sitting);
    }
    const sums = sitting.counts;
    sitting.end++;
    sitting.length += turn.length;
    sitting.counts = turn.counts?.map((count, stem) => count + (sums?.[stem] ?? 0)) ?? sums;
    sitting.bestMeaning = Math.max(sitting.bestMeaning, meaning[index] ?? 0);
  });
  return sittings;
}

/** An answer is judged together with its question. */
function evidenceFor(exchange: ScannedTurn[], rarity: number[]) {
  const total = (weights: number[]) => weights.reduce((sum, weight) => sum + weight, 0);
  const held = rarity.filter((_, stem) => exchange.some((turn) => turn.counts?.[stem]));
  return {
    coverage: total(held) / total(rarity) || 0,
    similarity: Math.max(...exchange.map((turn) => turn.similarity || 0)),
  };
}

function isGap(before: ScannedTurn, turn: ScannedTurn): boolean {
  return Math.abs(turn.minute - before.minute) >= SITTING_GAP_MINUTES;
}

function has(turn: ScannedTurn | undefined, trait: number): boolean {
  return ((turn?.traits ?? 0) & trait) !== 0;
}

function within(spans: Span[], turn: ScannedTurn): boolean {
  const at = turn.minute * MINUTE;
  for (const { from, to } of spans) if (at >= from && at < to) return true;
  return false;
}
