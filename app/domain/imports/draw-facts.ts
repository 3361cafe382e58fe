import { readWords } from "~/services/reader/reader";
import type { Context } from "../context";
import { enqueueOnce, type RunningJob } from "../jobs";
import { conversationOf } from "../memory/conversation";
import { drawFactsFrom } from "../memory/facts/draw";
import { findByKeys } from "../messages/store/merge";
import type { Message } from "../messages/store/read";
import { unmistakableCrisis } from "../safety/crisis-floor";
import { CUTS } from "../safety/cuts";
import { plainText } from "../safety/plain-text";
import { pacer } from "./pace";
import { itemsOf, keyOf } from "./parts";

const MESSAGES_A_RUN = 20;

/** Old words get no referral, but like any said in a crisis, they give no facts. */
const isGrave = ({ content }: Message) =>
  unmistakableCrisis(plainText(content)) || readWords(content, ["crisis"]).crisis >= CUTS.crisis.quietByWords;

/** Reads an import's latest messages for facts, oldest first, with the local encoder alone. */
export async function drawImportedFacts(ctx: Context, job: RunningJob<number>): Promise<void> {
  const { db } = ctx;
  const importId = job.subject;
  const conversation = await conversationOf(db, job.companionId ?? "");
  const part = await db.importPart.findFirst({
    where: { importId, kind: "unread" },
    orderBy: { id: "desc" },
  });
  if (!conversation || !part) return;
  const { companionId } = conversation;
  const items = itemsOf<{ n: number }>(part);
  const keys = items.splice(0, MESSAGES_A_RUN).map(({ n }) => keyOf(importId, n));
  const pace = pacer();
  const calm: Message[] = [];
  for (const message of await findByKeys(db, companionId, keys)) {
    if (!isGrave(message)) calm.push(message);
    await pace();
  }
  await drawFactsFrom(ctx, conversation, calm, job, async (tx) => {
    const where = { id: part.id };
    const { count } = await (items.length > 0
      ? tx.importPart.updateMany({ where, data: { items: JSON.stringify(items) } })
      : tx.importPart.deleteMany({ where }));
    await enqueueOnce(tx, { kind: "imports.draw-facts", subject: importId, companionId });
    return count > 0;
  });
}
