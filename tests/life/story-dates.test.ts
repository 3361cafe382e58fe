import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { readDate } from "~/domain/companions/story-dates";
import { specialDaysNear } from "~/domain/life/calendar";

const read = (typed) => readDate(typed, "2 May");
const anyDay = fc.integer({ min: 0, max: 30_000 }).map((days) => DateTime.utc(1945).plus({ days }));
const SPELLINGS = [
  ["en", "d LLLL yyyy"],
  ["en", "LLLL d, yyyy"],
  ["en", "d LLL yyyy"],
  ["en", "yyyy-MM-dd"],
  ["en", "yyyy/M/d"],
  ["es", "d 'de' MMMM 'de' yyyy"],
  ["fr", "d MMMM yyyy"],
  ["de", "d. MMMM yyyy"],
  ["pt", "d 'de' MMMM 'de' yyyy"],
];

test("every spelling of a date, in any case and spacing, reads as that date", () => {
  const property = fc.property(
    anyDay,
    fc.constantFrom(...SPELLINGS),
    fc.boolean(),
    (date, [locale, format], shout) => {
      const typed = date.toFormat(format, { locale });
      const { year, month, day } = date;
      expect(read(shout ? `  ${typed.toUpperCase()} ` : typed), typed).toEqual({ year, month, day });
    },
  );
  fc.assert(property, { seed: 17, numRuns: 500 });
});

test("figures are read in either order where only one is possible, and never guessed", () => {
  const property = fc.property(
    anyDay,
    fc.constantFrom("d/M/yyyy", "M/d/yyyy", "dd.MM.yyyy"),
    (date, format) => {
      const { year, month, day } = date;
      const plain = day > 12 || day === month;
      expect(read(date.toFormat(format))).toEqual(
        plain ? { year, month, day } : { problem: expect.stringContaining("two dates") },
      );
    },
  );
  fc.assert(property, { seed: 17, numRuns: 200 });
});

test("a birthday needs no year, and what is no date says so", () => {
  expect(read("29th February")).toEqual({ year: undefined, month: 2, day: 29 });
  for (const typed of ["30 February 2020", "tomorrow", "in 3 days", "March", "March 2021", "1/2/3"])
    expect(read(typed), typed).toEqual({ problem: "Please enter a real date, such as 2 May" });
});

test("an anniversary is found across New Year and for 29 February, and the wedding day is not one", () => {
  const near = (weddingDate, today) =>
    specialDaysNear({ user: {}, companion: { weddingDate } }, DateTime.fromISO(today, { zone: "utc" })).map(
      ({ daysAway }) => daysAway,
    );
  expect(near("2020-12-30", "2027-01-02")).toEqual([-3]);
  expect(near("2020-02-29", "2027-02-28")).toEqual([0]);
  expect(near("2027-03-13", "2027-03-13")).toEqual([]);
});
