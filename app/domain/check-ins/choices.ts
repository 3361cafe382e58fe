import { DateTime } from "luxon";
import { z } from "zod";
import { timeZoneField } from "../accounts/time-zones";
import { accessOf } from "../billing/access";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { type CheckInChoices, FREQUENCIES, type Frequency, TIMES_OF_DAY, type TimeOfDay } from "./options";
import { nextCheckIn } from "./schedule";
import { scheduleOf } from "./start";

export const checkInSchema = z.object({
  frequency: z.enum(["never", ...(Object.keys(FREQUENCIES) as Frequency[])], "Please choose how often"),
  timeOfDay: z.enum(Object.keys(TIMES_OF_DAY) as TimeOfDay[], "Please choose a time of day").default("any"),
  timeZone: timeZoneField,
  bySms: z.boolean().default(false),
});

export async function saveCheckIns(
  ctx: Context,
  { user, companion }: Couple,
  form: z.output<typeof checkInSchema>,
) {
  const { timeZone = user.timeZone, ...choices } = form;
  const on = choices.frequency !== "never";
  if (on && !timeZone)
    throw Refusal.of("timeZone", "Please choose your time zone, so that he never writes at night");
  const data = { ...choices, companionId: companion.id, reviewAt: on ? ctx.clock.now() : null };
  await ctx.db.$transaction(async (tx) => {
    await tx.user.update({ where: { id: user.id }, data: { timeZone } });
    // The box is not shown while SMS is off, and its absence must not keep a later number from being texted.
    data.bySms ||= !(await tx.phone.count({ where: { companionId: companion.id, enabled: true } }));
    await tx.checkIn.upsert({ where: { companionId: companion.id }, create: data, update: data });
  });
}

export async function checkInChoices(ctx: Context, { user, companion }: Couple): Promise<CheckInChoices> {
  const { db } = ctx;
  const now = ctx.clock.now();
  const where = { companionId: companion.id };
  const checkIn = await db.checkIn.findUnique({ where });
  const { timeZone } = user;

  const outlook = async () => {
    if (!checkIn?.reviewAt) return undefined;
    if (!timeZone) return "Check-ins wait until you choose a time zone.";
    if (user.lock || !(await accessOf(db, user.id, now)))
      return "Check-ins are paused while the chat is closed.";
    const next = nextCheckIn(await scheduleOf(db, checkIn, timeZone), now);
    if (!next) return "He is giving you space, and starts again after you next write.";
    const day = DateTime.fromJSDate(next, { zone: timeZone }).setLocale("en-US");
    const isToday = day.hasSame(DateTime.fromJSDate(now, { zone: timeZone }), "day");
    return `His next check-in is due ${isToday ? "today" : `on ${day.toFormat("cccc, MMMM d")}`}.`;
  };

  return {
    frequency: checkIn?.frequency ?? "never",
    timeOfDay: checkIn?.timeOfDay ?? "evening",
    timeZone,
    bySms: checkIn?.bySms ?? true,
    sms: ctx.services.sms && ((await db.phone.count({ where: { ...where, enabled: true } })) ? "on" : "off"),
    outlook: await outlook(),
  };
}
