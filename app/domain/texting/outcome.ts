import { HOUR, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Text, TextState } from "~/platform/database/generated/client";
import type { SmsFault } from "~/services/sms/sms";
import { giveBack } from "../billing/ledger";
import type { Context } from "../context";
import { enqueue, type RunningJob } from "../jobs";
import { optOut } from "./opt-out";
import { quotaReference } from "./outbox";

export interface Outcome {
  state: "unknown" | "sent" | "delivered" | "failed";
  sid?: string;
  fault?: SmsFault;
}

/** Reports come in any order, and may beat the answer to the request itself, so a text only moves forward. */
const PROGRESS: TextState[] = ["queued", "sending", "unknown", "sent", "failed", "delivered"];

/** Longer than any text may wait at Twilio. */
const REPORT_DEADLINE = 2 * HOUR;

async function advance(
  tx: Queries,
  text: Text,
  { state, sid, fault }: Outcome,
  productNumber: string,
  now: Date,
) {
  if (PROGRESS.indexOf(state) <= PROGRESS.indexOf(text.state)) return;
  await tx.text.update({ where: { id: text.id }, data: { state, sid, fault: fault ?? null } });
  if (state === "failed") await giveBack(tx, quotaReference(text));
  if (fault === "optedOut") await optOut(tx, text.number, productNumber, now);
  if (state === "unknown") {
    const { id: subject, companionId } = text;
    await enqueue(tx, {
      kind: "texting.write-off",
      subject,
      companionId,
      runAt: later(now, REPORT_DEADLINE),
    });
  }
}

/** False when the text is no longer ours, as after a divorce. */
export async function recordOutcome(ctx: Context, id: number, outcome: Outcome): Promise<boolean> {
  const text = await ctx.db.$transaction(async (tx) => {
    const found = await tx.text.findUnique({ where: { id } });
    if (!found || (found.sid && outcome.sid && found.sid !== outcome.sid)) return undefined;
    await advance(tx, found, outcome, ctx.services.sms?.number ?? "", ctx.clock.now());
    return found;
  });
  return text !== undefined;
}

export async function recordReport(ctx: Context, report: Outcome & { sid: string; reference?: number }) {
  const id = report.reference ?? (await ctx.db.text.findUnique({ where: { sid: report.sid } }))?.id;
  if (id) await recordOutcome(ctx, id, report);
}

/** Twilio reports on every text that it accepts, so one with no report costs the user nothing. */
export async function writeOffText({ db }: Context, { subject }: RunningJob<number>): Promise<void> {
  const text = await db.text.findFirst({ where: { id: subject, state: "unknown" } });
  if (text) await giveBack(db, quotaReference(text));
}
