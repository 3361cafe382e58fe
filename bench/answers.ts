// Whether the embedded model answers with what it was told once, 2,000 messages earlier. About five minutes.
import { fetchModels } from "~/cli/models";
import { storeMessages } from "~/domain/memory/evaluation/load";
import { DAY, MINUTE } from "~/platform/clock";
import { enqueueOnce } from "~/platform/jobs/queue";
import { readSettings } from "~/platform/settings/settings";
import { smallTalk } from "../tests/memory/small-talk";
import { startApp } from "../tests/support/app";
import { MODELS_DIR } from "../tests/support/models";
import { spouse } from "../tests/support/people";
// Model-written and model-labelled, without sight of the code. Do not tune on it.
import questions from "./support/told-once.json";

const { toldOnce, neverTold } = questions;
const SITTING = 40;
const MESSAGES = toldOnce.length * SITTING + 2000;
const ADMITS = /(n't|not) (know|remember|recall|sure)|(n't|never) (told|mentioned)|no idea/i;

// Empty values undo the test rig's stand-in model and single thread.
const { EMBEDDED_CHAT_THREADS = "", EMBEDDED_CHAT_MODEL = "" } = process.env;
const settings = {
  CHAT_BASE_URL: "",
  CHAT_MODEL: "",
  MODELS_DIR,
  EMBEDDED_CHAT_THREADS,
  EMBEDDED_CHAT_MODEL,
};
await fetchModels(readSettings("local", settings));
const app = await startApp(settings);
const { db, services } = app.ctx;
const robin = await spouse(app);
const companionId = robin.companion.id;

/** One sitting a day. Each thing is told in the middle of one, and small talk fills the rest. */
const start = Date.now() - (MESSAGES / SITTING) * DAY;
const history = Array.from({ length: MESSAGES }, (_, at) => {
  const [day, minute] = [Math.floor(at / SITTING), at % SITTING];
  const line = smallTalk(at);
  const content = (minute === SITTING / 2 && toldOnce[day]?.told) || line.content;
  return { ...line, content, createdAt: new Date(start + day * DAY + minute * MINUTE) };
});
const names = { user: "love", husband: robin.companion.name };
await storeMessages(db, { companionId, names, zone: robin.user.timeZone }, history);
await enqueueOnce(db, { kind: "memory.index", subject: companionId, companionId });
await app.settled();
const lastId = (await robin.messages()).at(-1).id;

let prompt = "";
const { chat } = services;
services.chat = Object.create(chat, {
  stream: {
    value(request) {
      if (!request.background) prompt = request.turns.at(-1).text;
      return chat.stream(request);
    },
  },
});

/** The exchange is then deleted, so that no answer helps or hinders the next. */
async function ask(question: string): Promise<string> {
  await robin.say(question);
  const { content } = (await robin.messages()).findLast(({ sender }) => sender === "husband");
  await db.message.deleteMany({ where: { companionId, id: { gt: lastId } } });
  console.log(`  ${question.padEnd(54)} ${content.replace(/\s+/g, " ")}`);
  return content;
}

let [inPrompt, answered, admitted] = [0, 0, 0];
for (const { question, answer } of toldOnce) {
  const reply = await ask(question);
  if (!prompt.toLowerCase().includes(answer)) continue;
  inPrompt++;
  if (reply.toLowerCase().includes(answer)) answered++;
}
for (const question of neverTold) if (ADMITS.test(await ask(question))) admitted++;
await app.close();

console.log(`Told once, and in the prompt when asked about: ${inPrompt} of ${toldOnce.length}`);
console.log(`  of those, named in his reply: ${answered}`);
console.log(`Never told, and he says that he does not know: ${admitted} of ${neverTold.length}`);
