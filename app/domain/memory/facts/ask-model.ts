import type { ChatModel, ChatTurn } from "~/services/chat/chat-model";
import { withoutTemplateMarkup } from "~/services/chat/template-markup";
import { fold, stemSet } from "../words";
import type { Statement } from "./statements";
import { supportFor } from "./support";

// Asked to pick sentences or answer NONE, the 1.7B model always answered NONE. It does label them.
const SYSTEM =
  "Label each sentence. LASTING: it tells something lasting about the person's life, family, health, past or " +
  "habits. PASSING: it is a small event of the day. Copy each sentence and add its label.";

const EXAMPLES: ChatTurn[] = [
  [
    "I burnt the toast again = PASSING",
    "I sang in a choir for ten years = LASTING",
    "My knee has a metal pin in it = LASTING",
    "My bus was late = PASSING",
    "I made some soup = PASSING",
  ],
  ["My uncle taught me to sail = LASTING", "I tidied the kitchen = PASSING", "I can't ride a bike = LASTING"],
].flatMap((lines) => [
  { role: "user", text: lines.map((line) => line.replace(/ = \w+$/, "")).join("\n") },
  { role: "assistant", text: lines.join("\n") },
]);

const PASSING =
  /\b(you|your|today|tonight|right now|this (morning|afternoon|evening)|at the moment|just|feel|feeling|tired|bored|hungry|need|should|think|guess|hope|want|i'll)\b/;

/** Spares the model, and the operator's bill, what could not be a lasting fact about the user. */
export function worthAsking({ text }: Statement): boolean {
  const plain = fold(text);
  return /\b(i|im|my|we|our)\b/.test(plain) && !PASSING.test(plain) && stemSet(text).size >= 2;
}

/** The statements that the model thinks will last. Whatever else it says is dropped. */
export async function askModel<Said extends Statement>(
  chat: ChatModel,
  statements: Said[],
  signal: AbortSignal,
): Promise<Said[]> {
  const turns = [...EXAMPLES, { role: "user" as const, text: statements.map(({ text }) => text).join("\n") }];
  const maxTokens = statements.reduce((sum, { text }) => sum + 10 + Math.ceil(text.length / 3), 0);
  let answer = "";
  const request = { system: SYSTEM, turns, maxTokens, temperature: 0, signal, background: true };
  for await (const piece of chat.stream(request)) answer += piece;
  const claims = withoutTemplateMarkup(answer)
    .split("\n")
    .flatMap((line) => /^(.+)=\W*LASTING\b/.exec(line)?.[1] ?? []);
  const supported = new Set(claims.map((claim) => supportFor(claim, statements)));
  return statements.filter((statement) => supported.has(statement));
}
