// Ranking for the questions that ask for whole evenings, and not for one thing said.
import { TRAITS } from "./entry";
import { STRENGTH } from "./evidence";
import type { Span } from "./query-dates";
import type { RankedTurn } from "./rank";
import type { ScannedTurn } from "./scan";
import { has, sittingsOf, within } from "./sittings";

/** A recap is mostly asked for the user's own news. */
const HIS_SHARE = 0.5;

/** An evening is judged by this many turns, since one cross word about someone else is no quarrel. */
const TELLING_TURNS = 4;

function eveningsWithin(periods: Span[], turns: ScannedTurn[]): ScannedTurn[][] {
  const then = turns.filter((turn) => within(periods, turn));
  return sittingsOf(then).map(({ start, end }) => then.slice(start, end));
}

function ranked(turn: ScannedTurn, score: number, strength: number): RankedTurn {
  const evidence = { coverage: 0, similarity: turn.similarity || 0, fromThen: true };
  return { id: turn.id, score, passage: undefined, strength, evidence };
}

const bestFirst = (one: RankedTurn, other: RankedTurn) => other.score - one.score || other.id - one.id;

/** The fullest turn of each evening in the periods, then the next fullest of each, and so on. */
export function recap(turns: ScannedTurn[], periods: Span[], limit: number): RankedTurn[] {
  const fullness = (turn: ScannedTurn) => turn.length * (has(turn, TRAITS.husband) ? HIS_SHARE : 1);
  return eveningsWithin(periods, turns)
    .flatMap((evening) =>
      evening
        .sort((one, other) => fullness(other) - fullness(one))
        .slice(0, limit)
        .map((turn, place) => ranked(turn, -place - 1 / (2 + fullness(turn)), STRENGTH.good)),
    )
    .sort(bestFirst)
    .slice(0, limit);
}

/** Turns from the evenings that sound most like a quarrel. Their similarity must be to one. */
export function quarrels(turns: ScannedTurn[], periods: Span[], limit: number): RankedTurn[] {
  const similarity = (turn: ScannedTurn) => turn.similarity || 0;
  return eveningsWithin(periods, turns)
    .flatMap((evening) => {
      const telling = evening.sort((one, other) => similarity(other) - similarity(one)).slice(0, limit);
      const heat =
        telling.slice(0, TELLING_TURNS).reduce((sum, turn) => sum + similarity(turn), 0) / TELLING_TURNS;
      return telling.map((turn) => {
        const strength = Math.max(0, (heat + similarity(turn)) / 2);
        return { ...ranked(turn, heat + strength, strength), passage: turn.passage };
      });
    })
    .sort(bestFirst)
    .slice(0, limit);
}
