import { TRAITS } from "./entry";
import type { Query } from "./query";
import type { ScannedTurn } from "./scan";

const PLACES = 2;
const CLOSE = { closeness: 0.3, similarity: 0.12 };

/**
 * Where the user's statements stand that are closest in meaning to a question about their own life, closest first.
 * A thing told once in passing has no sitting or neighbours to lift it, so it loses to everyday talk on score.
 */
export function closestStatements(turns: ScannedTurn[], query: Query): number[] {
  if (!query.asksOwnFact || query.periods.length > 0) return [];
  const close: { index: number; closeness: number }[] = [];
  turns.forEach(({ traits, closeness, similarity }, index) => {
    const statement = (traits & (TRAITS.husband | TRAITS.question)) === 0;
    if (statement && closeness >= CLOSE.closeness && similarity >= CLOSE.similarity)
      close.push({ index, closeness });
  });
  return close
    .sort((one, other) => other.closeness - one.closeness || other.index - one.index)
    .slice(0, PLACES)
    .map(({ index }) => index);
}
