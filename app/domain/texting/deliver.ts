import { SECOND } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Text } from "~/platform/database/generated/client";
import type { OutgoingText } from "~/services/sms/sms";
import { giveBack, spend } from "../billing/ledger";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";
import { changeMessages } from "../messages/store/write";
import { type Hold, holdOn, isUnprompted, validForMs } from "./clearance";
import { compose, type TextWithMessage } from "./compose";
import { quotaReference, withMessages } from "./outbox";
import { recordOutcome } from "./outcome";
import { transmit } from "./transmit";

const isHis = ({ kind }: Text) => kind === "reply" || kind === "checkIn";

/** The message stays in the chat, no longer marked as SMS. Only his own are worth a line in the log. */
async function holdBack(tx: Queries, text: Text, fault: Hold): Promise<undefined> {
  const where = { id: text.id };
  if (text.messageId) await changeMessages(tx, text.companionId, [text.messageId], { channel: "web" });
  // The phone never heard of this pause, so the next occasion announces it.
  if (text.kind === "pause")
    await tx.phone.updateMany({ where: { companionId: text.companionId }, data: { toldPause: null } });
  await (isHis(text) ? tx.text.update({ where, data: { state: "held", fault } }) : tx.text.delete({ where }));
}

/** Marks the text as sending before it is sent: whatever happens next, it never goes out twice. */
async function claim(ctx: Context, tx: Queries, text: TextWithMessage): Promise<OutgoingText | undefined> {
  const now = ctx.clock.now();
  const phone = await tx.phone.findUnique({
    where: { companionId: text.companionId, number: text.number },
    include: { companion: { select: { user: true } } },
  });
  if (!phone) return holdBack(tx, text, "off");
  const outgoing = { text, phone, user: phone.companion.user, unprompted: await isUnprompted(tx, text) };
  const hold = await holdOn(tx, ctx.settings, outgoing, now);
  if (hold) return holdBack(tx, text, hold);

  const cost = { allowance: "texts", amount: 1, reference: quotaReference(text) } as const;
  if (isHis(text)) {
    await spend(tx, outgoing.user, cost, now);
    if (phone.toldPause)
      await tx.phone.update({ where: { companionId: phone.companionId }, data: { toldPause: null } });
  }
  await tx.text.update({ where: { id: text.id }, data: { state: "sending" } });
  return {
    to: phone.number,
    body: compose(ctx.settings, text, phone.discreet),
    reference: text.id,
    validSeconds: Math.floor(validForMs(outgoing, now) / SECOND),
  };
}

export async function deliverText(ctx: Context, job: RunningJob<number>): Promise<void> {
  const { db, services } = ctx;
  if (!services.sms) return giveUpOnText(ctx, job);
  const id = job.subject;
  const { text, cleared } = await db.$transaction(async (tx) => {
    const [text] = await withMessages(tx, await tx.text.findMany({ where: { id } }));
    return { text, cleared: text?.state === "queued" ? await claim(ctx, tx, text) : undefined };
  });
  // An earlier run was cut off while sending, and only Twilio's report can tell how far it got.
  if (text?.state === "sending") await recordOutcome(ctx, id, { state: "unknown" });
  if (!text || !cleared) return;

  if ((await transmit(ctx, services.sms, cleared)) !== "unavailable") return;
  await db.$transaction(async (tx) => {
    const { count } = await tx.text.updateMany({
      where: { id, state: "sending" },
      data: { state: "queued" },
    });
    if (count > 0) await giveBack(tx, quotaReference(text));
  });
  throw new Error("Twilio did not take the text, so it will be tried again.");
}

export async function giveUpOnText(ctx: Context, job: RunningJob<number>): Promise<void> {
  await recordOutcome(ctx, job.subject, { state: "failed", fault: "provider" });
}
