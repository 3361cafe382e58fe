import { HOUR, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { CheckIn, Phone } from "~/platform/database/generated/client";
import { KeyError } from "~/platform/sealing/key-error";
import type { User } from "../accounts/user";
import { accessOf } from "../billing/access";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";
import { countMessages, lastMessage, pendingReply } from "../messages/store/read";
import { queueReply } from "../replies/queue-reply";
import { awaitsBirthDate } from "../safety/age-question";
import { windowLeftMs } from "../texting/hours";
import { announcePauseOnce, pauseOf } from "../texting/pause";
import type { Frequency, TimeOfDay } from "./options";
import { nextCheckIn, type Schedule } from "./schedule";

/** An answer or a new time zone can bring the next check-in forward, so no plan stands longer than this. */
const REVIEW_EVERY = 3 * HOUR;

export async function scheduleOf(db: Queries, checkIn: CheckIn, timeZone: string): Promise<Schedule> {
  const { companionId } = checkIn;
  const lastWord = await lastMessage(db, companionId, { sender: "user" });
  return {
    frequency: checkIn.frequency as Frequency,
    timeOfDay: checkIn.timeOfDay as TimeOfDay,
    timeZone,
    byText: checkIn.bySms && (await db.phone.count({ where: { companionId, enabled: true } })) > 0,
    seed: companionId,
    lastCheckInAt: checkIn.lastAt ?? undefined,
    ignored: await countMessages(db, companionId, { kind: "checkIn", after: lastWord?.id }),
    lastTalkedAt: lastWord?.createdAt,
  };
}

/** By SMS where that is wanted and possible, and otherwise in the chat alone. */
async function begin(
  ctx: Context,
  tx: Queries,
  checkIn: CheckIn,
  user: User,
  phone: Phone | null,
  now: Date,
) {
  const { companionId } = checkIn;
  const byText =
    checkIn.bySms && ctx.services.sms && phone?.enabled && windowLeftMs(user.timeZone ?? "UTC", now) > 0;
  const pause = byText && (await pauseOf(tx, ctx.settings, user, now));
  if (pause) await announcePauseOnce(tx, ctx.settings, phone, pause, now);
  if (!(await accessOf(tx, user.id, now)) || (await pendingReply(tx, companionId))) return;
  await queueReply(tx, { companionId, channel: byText && !pause ? "sms" : "web", kind: "checkIn" }, now);
  await tx.checkIn.update({ where: { companionId }, data: { lastAt: now } });
}

/** One transaction decides, records and starts a check-in, so a restart neither loses nor repeats it. */
async function review(ctx: Context, tx: Queries, companionId: string): Promise<void> {
  const now = ctx.clock.now();
  const checkIn = await tx.checkIn.findUnique({
    where: { companionId, reviewAt: { lte: now } },
    include: { companion: { select: { user: true, phone: true } } },
  });
  if (!checkIn) return;
  const { user, phone } = checkIn.companion;
  const paused = user.lock || (await awaitsBirthDate(tx, companionId));
  const next = user.timeZone && !paused && nextCheckIn(await scheduleOf(tx, checkIn, user.timeZone), now);
  const isDue = next ? next <= now : false;
  if (isDue) await begin(ctx, tx, checkIn, user, phone, now);

  const latest = later(now, REVIEW_EVERY);
  const reviewAt = next && !isDue && next < latest ? next : latest;
  await tx.checkIn.update({ where: { companionId }, data: { reviewAt } });
}

export async function startDueCheckIns(ctx: Context, job: RunningJob): Promise<void> {
  const due = await ctx.db.checkIn.findMany({ where: { reviewAt: { lte: ctx.clock.now() } } });
  for (const { companionId } of due) {
    job.signal.throwIfAborted();
    await ctx.db
      .$transaction((tx) => review(ctx, tx, companionId))
      .catch((error) => {
        // One chat without its key must not hold up the others' check-ins.
        if (!(error instanceof KeyError)) throw error;
      });
  }
}
