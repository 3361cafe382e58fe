import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import type { Events } from "../events";
import type { Message } from "../messages/store/read";
import { type TallyName, tally } from "../tally";
import type { Verdict } from "./feedback";

/** A wait is counted under the first of these that it fits in. */
export const WAIT_SECONDS = [1, 3, 10];

/** On the reply's own day, so that a rating and its withdrawal cancel out, and shares are of the same replies. */
function count(tx: Queries, name: TallyName, { createdAt, model, promptVersion }: Message, amount = 1) {
  return tally(tx, name, createdAt, { amount, label: model ?? "", detail: String(promptVersion ?? "") });
}

export async function countReply(
  _: Context,
  tx: Queries,
  { reply, outcome, firstWordMs }: Events["replySettled"],
) {
  if (!outcome) return;
  await count(tx, `reply.${outcome}`, reply);
  // Nobody waits for a check-in.
  if (outcome === "failed" || firstWordMs === undefined || reply.kind === "checkIn") return;
  const within = WAIT_SECONDS.find((seconds) => firstWordMs <= seconds * 1000);
  await count(tx, within ? `reply.within.${within}` : "reply.slower", reply);
  await count(tx, "reply.waitedMs", reply, firstWordMs);
}

export const countRegeneration = (_: Context, tx: Queries, { reply }: Events["replyRegenerated"]) =>
  count(tx, "reply.regenerated", reply);

const VERDICTS: [TallyName, (verdict: Partial<Verdict>) => boolean][] = [
  ["reply.up", ({ rating }) => rating === "good"],
  ["reply.down", ({ rating }) => rating === "bad"],
  ["reply.reported", ({ reason }) => Boolean(reason)],
];

export async function countRating(_: Context, tx: Queries, { reply, before, after }: Events["replyRated"]) {
  for (const [name, holds] of VERDICTS) {
    const change = Number(holds(after)) - Number(holds(before ?? {}));
    if (change) await count(tx, name, reply, change);
  }
}

export async function countMarriageEnded(
  ctx: Context,
  tx: Queries,
  { companionId }: Events["marriageEnded"],
) {
  if (!companionId) return;
  const him = await tx.companion.findUnique({ where: { id: companionId }, select: { chatModel: true } });
  await tally(tx, "marriage.ended", ctx.clock.now(), { label: him?.chatModel ?? "" });
}
