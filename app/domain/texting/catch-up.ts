import type { IncomingText } from "~/services/sms/sms";
import type { Context } from "../context";
import { enqueue, JOB_KINDS, jobsOf, type RunningJob } from "../jobs";
import { findPhone } from "./find-phone";
import { type Command, commandIn } from "./keywords";
import { isOptedOut } from "./opt-out";
import { receiveText } from "./receive";

const CATCH_UP_EVERY = JOB_KINDS["texting.catch-up-timer"].everyMs;

/** The time at which this timer fell due tells when it last ran, however long the site was down. */
export async function queueCatchUp({ db, services }: Context): Promise<void> {
  if (!services.sms || !(await db.phone.findFirst({ select: { companionId: true } }))) return;
  if (await db.job.count(jobsOf("texting.catch-up"))) return;
  const { runAt } = await db.job.findFirstOrThrow(jobsOf("texting.catch-up-timer"));
  await enqueue(db, { kind: "texting.catch-up", subject: Math.max(0, runAt.getTime() - 2 * CATCH_UP_EVERY) });
}

const isSwitch = (command: Command | undefined) => command !== undefined && command !== "help";

/** An old request to stop or start must not undo a newer one. If a STOP stands, error 21610 will say so. */
function isSuperseded(text: IncomingText, newer: IncomingText[], optedOut: boolean): boolean {
  const command = commandIn(text.body, { optedOut });
  const afterwards = { optedOut: command === "stop" };
  return (
    isSwitch(command) &&
    newer.some(({ from, body }) => from === text.from && isSwitch(commandIn(body, afterwards)))
  );
}

/** Twilio gives up on a webhook after 15 seconds, so texts sent during an outage are only in its list. */
export async function catchUp(ctx: Context, { subject }: RunningJob<number>): Promise<void> {
  const texts = (await ctx.services.sms?.receivedSince(new Date(subject))) ?? [];
  for (const [index, text] of texts.entries()) {
    if (await ctx.db.text.count({ where: { sid: text.sid } })) continue;
    const phone = await findPhone(ctx.db, text.from);
    if (!phone || phone.verifiedAt > text.at) continue;
    const superseded = isSuperseded(text, texts.slice(index + 1), await isOptedOut(ctx.db, text.from));
    await receiveText(ctx, text, { superseded, at: text.at });
  }
}
