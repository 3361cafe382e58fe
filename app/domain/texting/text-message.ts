import type { Queries } from "~/platform/database/database";
import type { Message, Text } from "~/platform/database/generated/client";
import type { Context } from "../context";
import type { Events } from "../events";
import type { RunningJob } from "../jobs";
import { enqueue } from "../jobs";
import { findMessage } from "../messages/store/read";
import { queueText } from "./outbox";

function kindOf({ kind, sender, status }: Message): Text["kind"] {
  if (kind === "referral" || kind === "checkIn") return kind;
  // His apology for a failed reply is no text of his to pay for.
  return sender === "husband" && status === "sent" ? "reply" : "notice";
}

export async function textReply(_: Context, tx: Queries, { reply, outcome }: Events["replySettled"]) {
  const { id: subject, companionId, channel } = reply;
  if (outcome && channel === "sms") await enqueue(tx, { kind: "texting.send", subject, companionId });
}

/** Queues the text for a message on the SMS channel. */
export async function textMessage({ db, clock }: Context, job: RunningJob<number>): Promise<void> {
  await db.$transaction(async (tx) => {
    if (!(await job.finish(tx))) return;
    if (await tx.text.count({ where: { messageId: job.subject } })) return;
    const message = await findMessage(tx, job.companionId ?? "", job.subject);
    const phone = message && (await tx.phone.findUnique({ where: { companionId: message.companionId } }));
    if (phone) await queueText(tx, phone, { kind: kindOf(message), messageId: message.id }, clock.now());
  });
}
