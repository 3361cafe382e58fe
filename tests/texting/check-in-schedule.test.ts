import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { nextCheckIn, type Schedule } from "~/domain/check-ins/schedule";
import { windowLeftMs } from "~/domain/texting/hours";
import { DAY, HOUR } from "~/platform/clock";

const ZONES = [
  "America/New_York",
  "America/Santiago",
  "Europe/London",
  "Asia/Kathmandu",
  "Australia/Lord_Howe",
  "Pacific/Kiritimati",
];
const HOURS = { morning: [9, 12], afternoon: [12, 17], evening: [17, 20], late: [20, 22], any: [9, 20] };
const daily: Schedule = {
  frequency: "daily",
  timeOfDay: "morning",
  timeZone: "America/New_York",
  seed: "a",
  ignored: 0,
};
const newYork = (time: string) => DateTime.fromISO(time, { zone: daily.timeZone }).toJSDate();

const situations = fc
  .record({
    frequency: fc.constantFrom("daily", "often", "weekly"),
    timeOfDay: fc.constantFrom("morning", "afternoon", "evening", "late", "any"),
    byText: fc.boolean(),
    timeZone: fc.constantFrom(...ZONES),
    seed: fc.uuid(),
    ignored: fc.nat(3),
    minute: fc.nat(366 * 24 * 60),
    sinceCheckIn: fc.nat(10 * DAY),
    sinceTalk: fc.nat(6 * HOUR),
  })
  .map(({ minute, sinceCheckIn, sinceTalk, ...choices }) => {
    const now = Date.UTC(2027, 0, 1, 0, minute);
    const schedule = {
      ...choices,
      lastCheckInAt: new Date(now - sinceCheckIn),
      lastTalkedAt: new Date(now - sinceTalk),
    };
    return { now: new Date(now), schedule };
  });

test("the next check-in is in the chosen hours, on a new day, after a quiet spell, and due when it comes", () => {
  fc.assert(
    fc.property(situations, ({ now, schedule }) => {
      const at = nextCheckIn(schedule, now) as Date;
      const local = DateTime.fromJSDate(at, { zone: schedule.timeZone });
      const [from = 0, until = 0] = HOURS[schedule.timeOfDay];
      const sunday = local.weekdayLong === "Sunday";
      const waitsForNoon = sunday && schedule.byText && schedule.timeOfDay === "any";
      expect(local.hour).toBeGreaterThanOrEqual(waitsForNoon ? 12 : from);
      expect(local.hour).toBeLessThan(until);
      expect(
        local.hasSame(DateTime.fromJSDate(schedule.lastCheckInAt, { zone: schedule.timeZone }), "day"),
      ).toBe(false);
      expect(+at).toBeGreaterThanOrEqual(Math.max(+now, +schedule.lastTalkedAt + 2 * HOUR));
      expect(nextCheckIn(schedule, at)).toEqual(at);
    }),
    { seed: 8, numRuns: 400 },
  );
});

test("ignored check-ins thin out and then stop", () => {
  const days: number[] = [];
  let at = nextCheckIn(daily, newYork("2027-03-01T00:00"));
  while (at) {
    days.push(DateTime.fromJSDate(at, { zone: daily.timeZone }).day);
    at = nextCheckIn({ ...daily, lastCheckInAt: at, ignored: days.length }, at);
  }
  expect(days).toEqual([1, 2, 4, 8]);
});

test("a check-in missed while the server was down comes late in its hours, or not that day", () => {
  const late = newYork("2027-03-01T11:40");
  expect(nextCheckIn(daily, late)).toEqual(late);
  expect(+(nextCheckIn(daily, newYork("2027-03-01T12:30")) as Date)).toBeGreaterThanOrEqual(
    +newYork("2027-03-02T09:00"),
  );
});

test.each([
  ["2027-03-13T08:59", 0],
  ["2027-03-13T09:00", 11],
  ["2027-03-13T20:00", 0],
  ["2027-03-14T11:59", 0],
  ["2027-03-14T12:00", 8],
])("at %s, around the change to summer time, %i hours are left", (time, hours) => {
  expect(windowLeftMs(daily.timeZone, newYork(time))).toBe(hours * HOUR);
});
