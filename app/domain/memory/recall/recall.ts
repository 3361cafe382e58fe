import { setImmediate as breathe } from "node:timers/promises";
import { SECOND } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Message } from "~/platform/database/generated/client";
import { ProviderError } from "~/services/provider-error";
import { findMessages, readMessages } from "../../messages/store/read";
import { type Conversation, localTime, type MemoryContext } from "../conversation";
import { indexUpTo } from "../index-messages";
import { PAGE_TURNS, PAST_THE_END, readPage } from "../turn-table";
import { readQuery } from "./query";
import { type Evidence, rank } from "./rank";
import { Scan, type ScannedTurn } from "./scan";

const RECALLED_TURNS = 10;

/** How many pages are read before the question's vector is waited for. */
const PAGES_AHEAD = 3;

/** Long enough for the model's process to start. */
const EMBEDDING_DEADLINE = 3 * SECOND;

export interface RecalledTurn
  extends Pick<Message, "id" | "sender" | "content" | "answersId" | "explicit" | "createdAt"> {
  evidence: Evidence;
}

export interface Question {
  text: string;
  /** Made on first use, since a young conversation needs none. Undefined while the model is down. */
  vector(): Promise<Float32Array | undefined>;
}

/** The sentence model has a process of its own, so this one can work meanwhile. A failure reaches whoever waits. */
export function beginReading(question: Question): void {
  question.vector().catch(() => {});
}

export function questionFrom({ services, log }: MemoryContext, text: string, signal?: AbortSignal): Question {
  let vector: Promise<Float32Array | undefined> | undefined;
  const embed = async () => {
    const deadline = AbortSignal.timeout(EMBEDDING_DEADLINE);
    try {
      return (
        await services.sentences.embed([text], signal ? AbortSignal.any([signal, deadline]) : deadline)
      )[0];
    } catch (error) {
      signal?.throwIfAborted();
      if (!deadline.aborted && !(error instanceof ProviderError)) throw error;
      log.info("memory.words-alone", { reason: deadline.aborted ? "slow" : "unavailable" });
    }
  };
  return { text, vector: () => (vector ??= embed()) };
}

/** The ten past turns that best answer the question, best first. */
export async function recall(
  ctx: MemoryContext,
  conversation: Conversation,
  question: Question,
  beforeId = PAST_THE_END,
): Promise<RecalledTurn[]> {
  const { db } = ctx;
  const { companionId, names } = conversation;
  const [first] = await readMessages(db, companionId, { before: beforeId, sender: "couple", limit: 1 });
  if (!first) return [];
  beginReading(question);
  const indexId = await indexUpTo(ctx, conversation, beforeId);
  if (!indexId) return [];

  const now = localTime(ctx.clock.now(), conversation);
  const query = readQuery(question.text, { names, now, since: first.createdAt });
  // A slow model may keep one place waiting, but not all of them.
  if (!ctx.recalls.empty) await question.vector();
  const ranked = await ctx.recalls.pass(async () =>
    rank(await scanTurns(db, indexId, query.stems, { question, beforeId }), query, RECALLED_TURNS),
  );

  // Read last, so that what was deleted or forgotten meanwhile stays out.
  const messages = await findMessages(
    db,
    companionId,
    ranked.map(({ id }) => id),
  );
  return ranked.flatMap(({ id, evidence }) => {
    const message = messages.find((candidate) => candidate.id === id);
    return message && !message.forgotten ? [{ ...message, evidence }] : [];
  });
}

export async function scanTurns(
  db: Queries,
  indexId: number,
  stems: number[],
  { question, beforeId: before = PAST_THE_END }: { question?: Question; beforeId?: number } = {},
): Promise<ScannedTurn[]> {
  const scan = new Scan(stems);
  for (let pages = 1; ; pages++) {
    await breathe();
    const after = scan.turns.at(-1)?.id ?? 0;
    const page = await readPage(db, indexId, { after, before, withVectors: question !== undefined });
    if (page) scan.add(page);
    const ended = scan.turns.length < pages * PAGE_TURNS;
    if (ended || pages >= PAGES_AHEAD) scan.compareWith(await question?.vector());
    if (ended) return scan.turns;
  }
}
