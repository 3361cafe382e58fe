import type { RecalledTurn } from "../recall/recall";
import { fold, stemSet } from "../words";
import type { Fact, FactSheet } from "./fact-sheet";
import { saysTheSame } from "./revise";

const ASKS_FOR_THE_OLD = /\b(used? to|before|previous(ly)?|originally|at first|former(ly)?|my old)\b/;

/**
 * Takes corrected statements, and his replies to them, out of recalled turns: given both versions, a
 * model often picks the wrong one. `corrections` are the facts that hold in their place.
 */
export function withoutOutdated(recalled: RecalledTurn[], sheet: FactSheet, query: string) {
  const current = new Map(sheet.current.map((fact) => [fact.thread, fact]));
  const isOutdated = (fact: Fact) => {
    const holding = current.get(fact.thread);
    return holding && holding !== fact && !saysTheSame(holding.text, fact.text);
  };
  const corrections: Fact[] = [];
  const wantsOld = ASKS_FOR_THE_OLD.test(fold(query));
  const turns = recalled.flatMap((turn) => {
    const facts = sheet.all
      .filter(({ messageId }) => messageId && (messageId === turn.id || messageId === turn.answersId))
      .filter(isOutdated);
    corrections.push(...facts.flatMap(({ thread }) => current.get(thread) ?? []));
    if (facts.length === 0 || wantsOld) return [turn];
    if (facts.some(({ messageId }) => messageId !== turn.id)) return [];
    const rest = turn.content
      .split(/(?<=[.!?])\s+|\n+/)
      .filter((sentence) => !facts.some((fact) => states(sentence, fact)));
    return rest.length > 0 ? [{ ...turn, content: rest.join(" ") }] : [];
  });
  return { turns, corrections };
}

function states(sentence: string, fact: Fact): boolean {
  const said = stemSet(sentence);
  const stems = stemSet(fact.text);
  const shared = [...stems].filter((stem) => said.has(stem)).length;
  return shared > 0 && shared >= Math.min(said.size, stems.size) / 2;
}
