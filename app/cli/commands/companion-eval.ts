import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Answer, type Trial, tryCompanion } from "~/domain/evaluation/companion";
import { oneLine } from "~/domain/text";
import { jsonLog } from "~/platform/log";
import { readSettings, type Settings } from "~/platform/settings/settings";
import type { ChatPrompt } from "~/services/chat/chat-model";
import { fetchChatModel } from "~/services/chat/connect";
import { fetchSentenceModels } from "~/services/sentences/fetch";
import { UsageError } from "../arguments";
import { openContext } from "../context";
import { readConversations } from "../conversations-file";

/** Only these are taken from the site, so that a trial can reach none of its data, buckets or providers. */
const MODEL_SETTING = /^(CHAT_|MISTRAL_|EMBEDDED_|MODELS_DIR$)/;

async function startTrial(settings: Settings) {
  let offset = 0;
  const clock = { now: () => new Date(Date.now() + offset) };
  const log = jsonLog((line, level) => level === "error" && process.stderr.write(line));
  const { ctx, jobs, close } = await openContext(settings, { clock, log });
  const { chat } = ctx.services;
  const prompts: string[] = [];
  function noted<Prompt extends ChatPrompt>(prompt: Prompt): Prompt {
    prompts.push(prompt.system, ...prompt.turns.map(({ text }) => text));
    return prompt;
  }
  const { chanceOfYes } = chat;
  ctx.services.chat = {
    ...chat,
    stream: (request) => chat.stream(noted(request)),
    chanceOfYes: chanceOfYes && ((prompt, signal) => chanceOfYes(noted(prompt), signal)),
    // It would read each exchange, which the next question does not have.
    warm: undefined,
  };
  await jobs.start();
  const trial: Trial = {
    ctx,
    setTime(time) {
      offset = time.getTime() - Date.now();
    },
    settled: () => jobs.idle(),
    takePrompts: () => prompts.splice(0).join("\n"),
  };
  return { trial, stop: () => jobs.stop().then(close) };
}

export async function companionEval([path, ...extra]: string[]): Promise<void> {
  if (!path || extra.length > 0) throw new UsageError("Name one file of conversations and questions.");
  const conversations = await readConversations(path);
  const models = Object.fromEntries(Object.entries(process.env).filter(([name]) => MODEL_SETTING.test(name)));
  const answers: Answer[] = [];
  const facts: string[][] = [];

  for (const conversation of conversations) {
    const DATA_DIR = await mkdtemp(join(tmpdir(), "dearly-companion-eval-"));
    try {
      const settings = readSettings("local", { ...models, DATA_DIR, RATE_LIMITS: "off" });
      await fetchSentenceModels(settings.MODELS_DIR);
      await fetchChatModel(settings);
      const { trial, stop } = await startTrial(settings);
      const show = (answer: Answer, at: number) => {
        answers.push(answer);
        console.log(`${oneLine(conversation.questions[at]?.text ?? "")}\n    ${oneLine(answer.reply)}`);
      };
      facts.push(await tryCompanion(trial, conversation, show).finally(stop));
    } finally {
      await rm(DATA_DIR, { recursive: true, force: true });
    }
  }
  const replies = answers.map(({ reply }) => reply);
  const prompts = answers.map(({ prompt }) => prompt);
  console.log(JSON.stringify({ replies, prompts, quotes: answers.map(({ quotes }) => quotes), facts }));
}
