import { DateTime, Info } from "luxon";
import { DAY, MINUTE } from "~/platform/clock";
import { zoneNamed } from "~/platform/time-zone";

/** Labels times in the user's zone. Until they choose one, the labels say UTC. */
export function timeLabels(timeZone: string | null, now: Date) {
  const zone = zoneNamed(timeZone);
  const twelveHours = /^(America|Australia)\//.test(timeZone ?? "");

  const wallClock = (at: number) => at + zone.offset(at) * MINUTE;
  const dayNumber = (at: number) => Math.floor(wallClock(at) / DAY);
  const today = dayNumber(now.getTime());
  const days = new Map([
    [today, "Today"],
    [today - 1, "Yesterday"],
  ]);

  return {
    time(at: number): string {
      const local = new Date(wallClock(at));
      const hour = local.getUTCHours();
      const clock = [twelveHours ? hour % 12 || 12 : hour, local.getUTCMinutes()]
        .map((part) => String(part).padStart(2, "0"))
        .join(":");
      if (twelveHours) return `${clock} ${hour < 12 ? "AM" : "PM"}`;
      return timeZone ? clock : `${clock} UTC`;
    },
    day(at: number): string {
      const day = dayNumber(at);
      if (!days.has(day)) {
        days.set(day, DateTime.fromMillis(day * DAY, { zone: "utc", locale: "en-US" }).toFormat("DDDD"));
      }
      return days.get(day) as string;
    },
  };
}

const MONTHS = Info.months("long", { locale: "en-US" });
const WEEKDAYS = Info.weekdays("long", { locale: "en-US" });

/** "Tuesday 3 March 2026". A prompt holds hundreds of these, so the library's formatter would be felt. */
export function dayLabel(at: Date, timeZone: string | null, withWeekday = false): string {
  const local = new Date(at.getTime() + zoneNamed(timeZone).offset(at.getTime()) * MINUTE);
  const day = `${local.getUTCDate()} ${MONTHS[local.getUTCMonth()]} ${local.getUTCFullYear()}`;
  return withWeekday ? `${WEEKDAYS.at(local.getUTCDay() - 1)} ${day}` : day;
}
