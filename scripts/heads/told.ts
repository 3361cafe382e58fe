// Examples for the `lasting` head, from whole messages whose facts are marked.
import { readFileSync } from "node:fs";
import { statementsIn } from "~/domain/memory/facts/statements";
import { type Example, readExamples } from "./examples";

const IN_BRACES = ["told-commonwealth", "told-american", "told-other-languages"];
const TUNING_CONVERSATIONS = { receptionist: "en", technician: "es" };

interface Conversation {
  turns: { id: string; sender: string; text: string }[];
  facts: { turn: string; key: string }[];
}

/** Cuts a message as memory does. A piece is lasting if it holds most of one of the facts. */
function statementsOf(message: string, language: string, facts: string[]): Example[] {
  const parts = facts.flatMap((fact) => [fact.slice(0, fact.length * 0.6), fact.slice(fact.length * 0.4)]);
  return statementsIn(message).map(({ text }) => {
    const label = parts.some((part) => text.includes(part)) ? "lasting" : "passing";
    return { text, language, label, source: `told: ${label}` };
  });
}

export function toldStatements(): Example[] {
  const marked = IN_BRACES.flatMap((name) => readExamples(`training/${name}.txt`)).flatMap(
    ({ text, language }) =>
      statementsOf(text.replace(/[{}]/g, ""), language, text.match(/(?<=\{).*?(?=\})/g) ?? []),
  );
  const listed = Object.entries(TUNING_CONVERSATIONS).flatMap(([name, language]) => {
    const [{ turns, facts }]: [Conversation] = JSON.parse(
      readFileSync(`bench/conversations/${name}.json`, "utf8"),
    );
    const keysIn = (id: string) => facts.filter(({ turn }) => turn === id).map(({ key }) => key);
    return turns.flatMap(({ id, sender, text }) =>
      sender === "user" ? statementsOf(text, language, keysIn(id)) : [],
    );
  });
  return [...marked, ...listed];
}
