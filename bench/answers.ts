// Scores `dearly companion-eval` on a natural four-month conversation. CONVERSATION names one of
// bench/conversations, and PART=hosted or PART=embedded runs half. The embedded half takes a quarter of an hour.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { fold } from "~/domain/memory/words";
import { startChatSandbox } from "~/sandbox/chat";

const { CONVERSATION = "held-out", PART } = process.env;
const file = CONVERSATION.endsWith(".json") ? CONVERSATION : `bench/conversations/${CONVERSATION}.json`;
const [{ turns, questions, facts }] = JSON.parse(readFileSync(file, "utf8"));
const textOf = (id) => turns.find((turn) => turn.id === id).text;
const answerable = [...questions.keys()].filter((at) => questions[at].evidence.length > 0);

async function evaluate(env) {
  const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["bin/dearly.js", "companion-eval", file],
    options,
  );
  return JSON.parse(stdout.trim().split("\n").at(-1));
}

const holdsKeys = (text, { keys }) =>
  keys.every((spellings) => spellings.some((key) => fold(text).includes(fold(key))));

/** A key could be there by chance, so an evidence turn must be there too, with each key that the evidence has. */
function holdsAnswer(text, question) {
  const evidence = question.evidence.map(textOf);
  const present = evidence.filter((said) =>
    [said.slice(0, 50), said.slice(-50)].some((end) => text.includes(end)),
  );
  return present.length > 0 && (!holdsKeys(evidence.join(), question) || holdsKeys(text, question));
}

function report(label, isHit) {
  const hits = answerable.filter((at) => isHit(questions[at], at)).length;
  console.log(`${label}: ${hits} of ${answerable.length} (${Math.round((100 * hits) / answerable.length)}%)`);
}

if (PART !== "embedded") {
  const chat = await startChatSandbox();
  chat.answerWith(() => "Let me think.");
  const result = await evaluate({ ...chat.env, CHAT_CONTEXT_TOKENS: "32768", CHAT_HISTORY_TOKENS: "2000" });
  await chat.close();
  report("The answer is in a hosted model's prompt", (question, at) =>
    holdsAnswer(result.prompts[at], question),
  );
  report("The answer is among the quotes", (question, at) =>
    holdsAnswer(result.quotes[at].join("\n"), question),
  );

  const [drawn] = result.facts;
  const carries = (entry, { turn, key }) => {
    const [said, start] = [textOf(turn), textOf(turn).indexOf(entry)];
    const overlap =
      Math.min(start + entry.length, said.indexOf(key) + key.length) - Math.max(start, said.indexOf(key));
    return start >= 0 && overlap > key.length / 2;
  };
  const reached = facts.filter((fact) => drawn.some((entry) => carries(entry, fact)));
  const unlisted = drawn.filter((entry) => !facts.some((fact) => carries(entry, fact)));
  console.log(`Lasting facts that reach /memories: ${reached.length} of ${facts.length}`);
  console.log(`Entries that carry no listed fact: ${unlisted.length} of ${drawn.length}`);
  for (const entry of unlisted) console.log(`  ${entry}`);
}

if (PART !== "hosted") {
  const { replies } = await evaluate({ CHAT_BASE_URL: "", MISTRAL_API_KEY: "", CHAT_MODEL: "" });
  // Whether he admits not knowing takes a reader, so those replies are only listed.
  for (const [at, question] of questions.entries()) {
    const mark =
      question.evidence.length === 0 ? "never told" : holdsKeys(replies[at], question) ? "right" : "wrong";
    console.log(
      `  ${mark.padEnd(10)} ${question.text} (${question.answer})\n             ${replies[at].replace(/\s+/g, " ")}`,
    );
  }
  report("The embedded model gives the answer", (question, at) => holdsKeys(replies[at], question));
}
