import { setImmediate as breathe } from "node:timers/promises";
import { rarities, relativeBm25 } from "./bm25";
import { TRAITS } from "./entry";
import { coverageOf, type Evidence, evidenceFor, strengthOf } from "./evidence";
import type { Query } from "./query";
import type { ScannedTurn } from "./scan";
import { has, sittingsOf, within } from "./sittings";

/** For a question that names its subject or a date, or that shares its words with something said. */
const WORDS_LED = {
  words: 1,
  meaning: 0.2,
  questionBefore: 0.5,
  before: 0,
  twoBefore: 0.4,
  after: 0.2,
  sitting: 0.8,
  speaker: 0.9,
  period: 1.3,
  day: 0.7,
  month: 1,
  length: 0.4,
  opening: 0.3,
  firstPerson: 0.2,
  timeWord: 0.8,
};

type Weights = typeof WORDS_LED;

/** For a question in other words than its answer, where a shared word is mostly chance. */
const MEANING_LED: Weights = {
  ...WORDS_LED,
  words: 0.1,
  meaning: 0.5,
  questionBefore: 0.2,
  before: 0.2,
  twoBefore: 0,
  after: 0,
  sitting: 0.2,
  length: 0.6,
  opening: 0,
  firstPerson: 0,
  timeWord: 0.2,
};

/** Words begin to lead once some turn holds this share of them, and lead alone at the second. */
const COVERAGE = { chance: 0.4, telling: 0.8 };

export interface RankedTurn {
  id: number;
  score: number;
  /** The number of its passage that is closest in meaning. Undefined where words made the match. */
  passage: number | undefined;
  strength: number;
  evidence: Evidence;
}

/** From 0 to 1: how far words lead the ranking, and not meaning. */
function leadOfWords(turns: ScannedTurn[], query: Query, rarity: number[]): number {
  if (query.namesSubject || query.datePhrases.length > 0) return 1;
  let coverage = 0;
  let withoutVectors = 0;
  for (const turn of turns) {
    if (turn.counts) coverage = Math.max(coverage, coverageOf([turn], rarity));
    if (Number.isNaN(turn.similarity)) withoutVectors++;
  }
  const shared = (coverage - COVERAGE.chance) / (COVERAGE.telling - COVERAGE.chance);
  return Math.min(1, Math.max(shared, withoutVectors / turns.length));
}

function weightsFor(lead: number): Weights {
  const weights = { ...WORDS_LED };
  for (const name of Object.keys(weights) as (keyof Weights)[]) {
    weights[name] = lead * WORDS_LED[name] + (1 - lead) * MEANING_LED[name];
  }
  return weights;
}

/** The best turns for a query, each read as part of its conversation. */
export async function rank(turns: ScannedTurn[], query: Query, limit: number): Promise<RankedTurn[]> {
  const rarity = rarities(turns, query.stems.length);
  const words = relativeBm25(turns, rarity);
  const meaning = zScores(turns);
  await breathe();
  const weights = weightsFor(leadOfWords(turns, query, rarity));
  const sittings = sittingsOf(turns);
  const sittingWords = relativeBm25(sittings, rarities(sittings, query.stems.length));
  await breathe();

  const match = (byWords = 0, byMeaning = 0) => weights.words * byWords + weights.meaning * byMeaning;
  const lent = (index: number) => match(words[index], Math.max(0, meaning[index] ?? 0));
  const best: { index: number; score: number }[] = [];
  sittings.forEach(({ start, end }, sitting) => {
    const bestMeaning = meaning.subarray(start, end).reduce((most, one) => Math.max(most, one));
    const shared = weights.sitting * match(sittingWords[sitting], bestMeaning);
    for (let index = start; index < end; index++) {
      let score = match(words[index], meaning[index]) + shared;
      if (index > start) {
        const answers = has(turns[index - 1], TRAITS.question);
        score += (weights.before + (answers ? weights.questionBefore : 0)) * lent(index - 1);
      }
      score += index < start + 2 ? weights.opening : weights.twoBefore * lent(index - 2);
      if (index + 1 < end) score += weights.after * lent(index + 1);
      score += ownWorth(turns[index] as ScannedTurn, query, weights);

      if (best.length === limit && score < (best.at(-1)?.score ?? 0)) continue;
      // Of two equal turns, the newer goes first.
      const place = best.findIndex((other) => other.score <= score);
      best.splice(place < 0 ? best.length : place, 0, { index, score });
      if (best.length > limit) best.pop();
    }
  });

  return best.map(({ index, score }) => {
    const turn = turns[index] as ScannedTurn;
    const evidence = evidenceFor(turns, index, query, rarity);
    const byWords = Number.isNaN(turn.similarity) || coverageOf([turn], rarity) >= COVERAGE.telling;
    const passage = byWords ? undefined : turn.passage;
    return { id: turn.id, score, passage, strength: strengthOf(evidence), evidence };
  });
}

function ownWorth(turn: ScannedTurn, query: Query, weights: Weights): number {
  let worth = weights.length * Math.log(1 + turn.length);
  if (query.speaker === (has(turn, TRAITS.husband) ? "husband" : "user")) worth += weights.speaker;
  if (within(query.periods, turn)) worth += weights.period;
  else if (within(query.months, turn)) worth += weights.month;
  if (within(query.days, turn)) worth += weights.day;
  if (has(turn, TRAITS.firstPerson)) worth += weights.firstPerson;
  if (query.asksWhen && has(turn, TRAITS.timeWord)) worth += weights.timeWord;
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
