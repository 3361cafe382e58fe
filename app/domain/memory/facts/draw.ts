import { later, MINUTE } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Context } from "../../context";
import { enqueueOnce, type RunningJob } from "../../jobs";
import { findMessage, lastMessage, type Message, readMessages } from "../../messages/store/read";
import type { Conversation } from "../conversation";
import { queueEmbedding } from "../embed";
import { askModel, worthAsking } from "./ask-model";
import { classify } from "./classify";
import { FactSheet } from "./fact-sheet";
import { mayRevise, revise } from "./revise";
import { type Statement, statementsIn } from "./statements";

/** The model is asked only after a pause: its work would displace the prompt that it has read for replies. */
export const QUIET_TIME = 5 * MINUTE;
const MESSAGES_A_RUN = 40;
const STATEMENTS_A_CALL = 8;

/** What is said in a crisis is for the referral, and never becomes something that he brings up later. */
function statementsOf(messages: Message[]) {
  return messages
    .filter(({ sender, explicit, referred }) => sender === "user" && !explicit && !referred)
    .flatMap(({ id, content, createdAt }) =>
      statementsIn(content).map((statement) => ({ ...statement, messageId: id, toldAt: createdAt })),
    );
}

function needsModel(statement: Statement): boolean {
  return worthAsking(statement) && !statement.kept && !classify(statement.text);
}

function queueAsking(tx: Queries, { companionId }: Conversation, runAt: Date): Promise<void> {
  return enqueueOnce(tx, { kind: "memory.ask", subject: companionId, companionId, runAt });
}

/** Stores what the rules find in new messages, and leaves the rest for the model. Says if it stored any. */
export async function drawFacts(tx: Queries, conversation: Conversation, messages: Message[], now: Date) {
  const statements = statementsOf(messages);
  if (statements.some(needsModel)) {
    await queueAsking(tx, conversation, later(now, QUIET_TIME));
  }
  let sheet: FactSheet | undefined;
  let stored = false;
  for (const statement of statements.filter(mayRevise)) {
    const { messageId, toldAt } = statement;
    sheet ??= await FactSheet.read(tx, conversation);
    const pinned = statement.kept && sheet.room > 0;
    const revision = revise(statement, sheet.current, toldAt, statement.kept ? "note" : undefined);
    if (!revision) continue;
    await sheet.add(revision, { source: pinned ? "kept" : "said", messageId, toldAt, pinned });
    stored = true;
  }
  return stored;
}

/** Lets the chat model pick lasting facts from the statements that no rule knew. */
export async function drawFactsByModel(
  ctx: Context,
  conversation: Conversation,
  job: RunningJob,
): Promise<void> {
  const { db, services } = ctx;
  const { companionId } = conversation;
  const index = await db.memoryIndex.findUnique({ where: { companionId } });
  const newest = await lastMessage(db, companionId, { sender: "user" });
  if (!index || !newest) return;
  const quietAt = later(newest.createdAt, QUIET_TIME);
  if (quietAt > ctx.clock.now()) return queueAsking(db, conversation, quietAt);

  const messages = await readMessages(db, companionId, {
    sender: "user",
    remembered: true,
    after: index.askedThrough,
    before: index.indexedThrough + 1,
    limit: MESSAGES_A_RUN,
  });
  const candidates = statementsOf(messages).filter(needsModel);
  const chosen: typeof candidates = [];
  for (let start = 0; start < candidates.length; start += STATEMENTS_A_CALL) {
    chosen.push(
      ...(await askModel(services.chat, candidates.slice(start, start + STATEMENTS_A_CALL), job.signal)),
    );
  }

  await db.$transaction(async (tx) => {
    if (!(await job.finish(tx))) return;
    const sheet = await FactSheet.read(tx, conversation);
    for (const { text, messageId, toldAt } of chosen) {
      // It may have been deleted, forgotten or kept while the model read.
      if (!(await findMessage(tx, companionId, messageId, { remembered: true }))) continue;
      if (sheet.all.some((fact) => fact.messageId === messageId && fact.text.includes(text))) continue;
      const revision = revise({ text, corrects: false, kept: false }, sheet.current, toldAt, "note");
      if (revision) await sheet.add(revision, { source: "said", messageId, toldAt });
    }
    await tx.memoryIndex.update({ where: { companionId }, data: { askedThrough: messages.at(-1)?.id } });
    if (chosen.length > 0) await queueEmbedding(tx, companionId);
    if (messages.length === MESSAGES_A_RUN) await queueAsking(tx, conversation, quietAt);
  });
}
