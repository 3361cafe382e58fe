import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { evaluate, type QuestionResult } from "~/domain/memory/evaluation/evaluate";
import type { LabelledConversation } from "~/domain/memory/evaluation/file";
import { openDatabase } from "~/platform/database/database";
import { defaultModelsDir } from "~/platform/folders";
import { jsonLog } from "~/platform/log";
import { Turnstile } from "~/platform/turnstile";
import { fetchModel } from "~/services/embedded/model-files";
import { embeddedEncoder } from "~/services/sentences/embedded-encoder";
import { ENCODER_MODEL } from "~/services/sentences/encoder";
import { readConversations } from "../conversations-file";

const WORDS_ONLY = "--words-only";
const PLACES = [3, 5, 10, 40];

export async function memoryEval(args: string[]): Promise<void> {
  const [path, ...extra] = args.filter((arg) => arg !== WORDS_ONLY);
  if (!path || extra.length > 0) throw new Error(`Usage: dearly memory-eval FILE [${WORDS_ONLY}]`);
  const withVectors = !args.includes(WORDS_ONLY);
  const conversations = await readConversations(path);
  if (!conversations.some(({ questions }) => questions.some(({ evidence }) => evidence.length > 0))) {
    throw new Error(`Cannot use ${path}.\nThe file: expected at least one question with evidence`);
  }
  warnOfLabels(conversations);

  const modelsDir = process.env.MODELS_DIR || defaultModelsDir();
  if (withVectors) await fetchModel(modelsDir, ENCODER_MODEL);
  const folder = await mkdtemp(join(tmpdir(), "dearly-memory-eval-"));
  const db = await openDatabase(join(folder, "scratch.db"));
  const encoder = embeddedEncoder(modelsDir);
  try {
    const log = jsonLog((line) => process.stderr.write(line));
    const scratch = { db, log, services: { encoder }, recalls: new Turnstile(1) };
    const all: QuestionResult[] = [];
    for (const [at, conversation] of conversations.entries()) {
      const results = await evaluate(scratch, conversation, { withVectors });
      all.push(...results);
      const outcome = results.length > 0 ? `, recall@10 ${meanFound(results).toFixed(3)}` : "";
      console.log(
        `Conversation ${at + 1}: ${conversation.turns.length} turns, ${results.length} questions${outcome}`,
      );
    }
    const times = all.map(({ milliseconds }) => milliseconds).sort((one, other) => one - other);
    const medianMs = Number(times[Math.floor(times.length / 2)]?.toFixed(1));
    const counts = { conversations: conversations.length, questions: all.length };
    const answeredAt = Object.fromEntries(
      PLACES.map((most) => [most, all.filter(({ place }) => place <= most).length / all.length]),
    );
    console.log(JSON.stringify({ recallAt10: meanFound(all), answeredAt, ...counts, withVectors, medianMs }));
  } finally {
    encoder.close();
    await db.$disconnect();
    await rm(folder, { recursive: true, force: true });
  }
}

function warnOfLabels(conversations: LabelledConversation[]): void {
  for (const [at, { turns, questions }] of conversations.entries()) {
    const ids = new Set(turns.map(({ id }) => id));
    for (const [number, { evidence }] of questions.entries()) {
      const place = `[${at}].questions[${number}]`;
      if (evidence.length === 0) console.error(`${place} has no evidence, and is left out.`);
      for (const id of evidence)
        if (!ids.has(id)) console.error(`${place}: no turn is "${id}". It counts as missed.`);
    }
  }
}

function meanFound(results: QuestionResult[]): number {
  return results.reduce((sum, { found }) => sum + found, 0) / results.length;
}
