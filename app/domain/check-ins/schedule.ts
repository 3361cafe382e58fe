import { createHash } from "node:crypto";
import { DateTime } from "luxon";
import { HOUR, MINUTE } from "~/platform/clock";
import { textingHours } from "../texting/hours";
import { FREQUENCIES, type Frequency, MOST_IGNORED, TIMES_OF_DAY, type TimeOfDay } from "./options";

/** Someone who has just been talking with him needs no check-in. */
const QUIET_AFTER_TALKING = 2 * HOUR;
/** Keeps a change of zone from bringing two in one day. */
const LEAST_GAP = 12 * HOUR;
/** A check-in takes a moment to write and deliver, so none starts this close to the end of its hours. */
const WRITING_TIME = 15 * MINUTE;

export interface Schedule {
  frequency: Frequency;
  timeOfDay: TimeOfDay;
  timeZone: string;
  /** It is to go by SMS where it can. */
  byText?: boolean;
  /** Varies the minute from one user to the next. */
  seed: string;
  lastCheckInAt?: Date;
  /** How many check-ins in a row have had no answer. */
  ignored: number;
  lastTalkedAt?: Date;
}

/** Never outside the chosen hours. A text keeps to those of them in which texts may go, if there are any. */
function hoursOn(day: DateTime, { timeOfDay, byText }: Schedule): { start: number; end: number } {
  const { from, until } = TIMES_OF_DAY[timeOfDay];
  const firstText = textingHours(day).from;
  const first = byText && firstText < until ? Math.max(from, firstText) : from;
  const at = (hour: number) => day.set({ hour, minute: 0, second: 0, millisecond: 0 }).toMillis();
  return { start: at(first), end: at(until) };
}

/** The same for a given user and day, so that a restart moves nothing. */
function fractionFor(seed: string, day: DateTime): number {
  return createHash("sha256").update(`${seed}:${day.toISODate()}`).digest().readUInt16BE() / 2 ** 16;
}

/** When he next writes first: `now` itself if that is due, and undefined while he waits for the user. */
export function nextCheckIn(schedule: Schedule, now: Date): Date | undefined {
  const { frequency, timeZone: zone, seed, lastCheckInAt, ignored, lastTalkedAt } = schedule;
  if (ignored >= MOST_IGNORED) return undefined;

  // Anyone can miss one. From the second on, each doubles the wait.
  const days = FREQUENCIES[frequency].days * 2 ** Math.max(0, ignored - 1);
  const nextDay = lastCheckInAt && DateTime.fromJSDate(lastCheckInAt, { zone }).plus({ days }).startOf("day");
  const earliest = Math.max(
    now.getTime(),
    nextDay?.toMillis() ?? 0,
    (lastCheckInAt?.getTime() ?? 0) + LEAST_GAP,
    (lastTalkedAt?.getTime() ?? 0) + QUIET_AFTER_TALKING,
  );

  const first = DateTime.fromMillis(earliest, { zone });
  for (const day of [first, first.plus({ days: 1 })]) {
    const { start, end } = hoursOn(day, schedule);
    const minutes = Math.floor((fractionFor(seed, day) * (end - start - 2 * WRITING_TIME)) / MINUTE);
    const at = Math.max(earliest, start + minutes * MINUTE);
    if (at <= end - WRITING_TIME) return new Date(at);
  }
}
