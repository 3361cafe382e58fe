import { DateTime } from "luxon";

const SUNDAY = 7;

/** The hours in which a text may go out unprompted. */
export function textingHours(day: DateTime): { from: number; until: number } {
  return { from: day.weekday === SUNDAY ? 12 : 9, until: 20 };
}

/** How much is left of today's hours, and zero outside them. */
export function windowLeftMs(timeZone: string, now: Date): number {
  const local = DateTime.fromJSDate(now, { zone: timeZone });
  const { from, until } = textingHours(local);
  const end = local.set({ hour: until }).startOf("hour");
  return local.hour >= from ? Math.max(0, end.toMillis() - now.getTime()) : 0;
}
