import fc from "fast-check";
import { IANAZone } from "luxon";
import { expect, test } from "vitest";
import { zoneNamed } from "~/platform/time-zone";

test("a zone gives the system's offsets, on the days that clocks change too", () => {
  const names = fc.constantFrom("America/New_York", "Europe/London", "Australia/Lord_Howe", "Asia/Kathmandu");
  const changes = fc.constantFrom(
    "2026-03-08",
    "2026-03-29",
    "2026-04-04",
    "2026-10-03",
    "2026-10-25",
    "2026-11-01",
  );
  const check = (name, day, minutes) => {
    const at = Date.parse(day) + minutes * 60_000;
    expect(zoneNamed(name).offset(at)).toBe(IANAZone.create(name).offset(at));
  };
  fc.assert(fc.property(names, changes, fc.integer({ min: -1440, max: 2880 }), check), {
    seed: 10,
    numRuns: 1000,
  });
});
