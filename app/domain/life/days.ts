import { later, MINUTE } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { LifeDay } from "~/platform/database/generated/client";
import { type Couple, coupleOf } from "../companions/couple";
import type { Context } from "../context";
import type { Events } from "../events";
import { enqueueOnce } from "../jobs";
import { lifeDayOf } from "./calendar";

/** Tomorrow's news can wait until the model has nothing else to do. */
const WRITING_WAIT = 2 * MINUTE;

/** Newest first. One that has no day yet can only be the newest. */
export function latestDays(db: Queries, companionId: string, limit: number): Promise<LifeDay[]> {
  return db.$rows(
    "SELECT * FROM LifeDay WHERE companionId = ? ORDER BY id DESC LIMIT ? + 0",
    companionId,
    limit,
  );
}

export interface News {
  today: LifeDay | undefined;
  /** Newest first. */
  earlier: LifeDay[];
  /** Whether the next day's has been written. */
  ahead: boolean;
}

/** Today's news is what has today's date, or else what was written ahead. */
export async function newsOf(db: Queries, { user, companion }: Couple, now: Date, most = 1): Promise<News> {
  const days = await latestDays(db, companion.id, most + 2);
  const date = lifeDayOf(now, user.timeZone);
  const undated = days.find(({ day }) => day === null);
  // A change of time zone can take the date backwards.
  const today = days.find(({ day }) => day !== null && day >= date) ?? undated;
  const earlier = days.filter((one) => one !== today && one !== undated).slice(0, most);
  return { today, earlier, ahead: undated !== undefined && undated !== today };
}

export function queueLife(tx: Queries, companionId: string, runAt?: Date): Promise<void> {
  return enqueueOnce(tx, { kind: "life.write", subject: companionId, companionId, runAt });
}

/** His first reply of a day fixes that day's news, and has the next day's written. */
export async function moveLifeOn(
  { clock }: Context,
  tx: Queries,
  { reply, outcome }: Events["replySettled"],
) {
  const couple = outcome === "sent" && (await coupleOf(tx, reply.companionId));
  if (!couple) return;
  const now = clock.now();
  const { today, ahead } = await newsOf(tx, couple, now);
  if (today?.day === null) {
    await tx.lifeDay.update({ where: { id: today.id }, data: { day: lifeDayOf(now, couple.user.timeZone) } });
  }
  if (!ahead) await queueLife(tx, reply.companionId, later(now, WRITING_WAIT));
}
