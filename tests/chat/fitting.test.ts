import fc from "fast-check";
import { expect, test } from "vitest";
import { timeLabels } from "~/domain/messages/local-time";
import { estimateTokens, fitPrompt } from "~/domain/replies/fit-prompt";
import { excerpt } from "~/domain/text";

test("any prompt is made to fit, and keeps its last turn", () => {
  const text = fc
    .tuple(fc.constantFrom("word ", "漢", "😘"), fc.nat(3000))
    .map(([unit, times]) => unit.repeat(times));
  const fits = (system, texts, budget) => {
    const fitted = fitPrompt(
      system,
      texts.map((text) => ({ role: "user", text: `${text}?` })),
      budget,
    );
    const parts = [fitted.system, ...fitted.turns.map((turn) => turn.text)];
    expect(estimateTokens(parts.join(""))).toBeLessThanOrEqual(budget);
    expect(parts.at(-1)).toMatch(/\?$/);
    expect(parts.every((part) => part.isWellFormed())).toBe(true);
  };
  const turns = fc.array(text, { minLength: 1, maxLength: 12 });
  fc.assert(fc.property(text, turns, fc.integer({ min: 300, max: 8000 }), fits), { seed: 1, numRuns: 50 });
});

test("an excerpt never cuts through an emoji", () => {
  expect(excerpt(`${"a".repeat(149)}👩‍❤️‍👨 and more`, 150)).toBe(`${"a".repeat(149)}👩‍❤️‍👨…`);
});

test("times and days agree with the platform's own, across clock changes", () => {
  const zones = fc.constantFrom("Europe/London", "Asia/Kathmandu", "America/St_Johns", "Australia/Lord_Howe");
  const now = new Date("2027-06-01");
  const agrees = (timeZone, at) => {
    const labels = timeLabels(timeZone, now);
    const hourCycle = /^(America|Australia)/.test(timeZone) ? "h12" : "h23";
    const time = new Date(at).toLocaleTimeString("en-US", {
      timeZone,
      hourCycle,
      hour: "2-digit",
      minute: "2-digit",
    });
    expect(labels.time(at)).toBe(time.replace(/\s/, " "));
    expect(labels.day(at)).toBe(new Date(at).toLocaleDateString("en-US", { timeZone, dateStyle: "full" }));
  };
  fc.assert(fc.property(zones, fc.integer({ min: Date.UTC(2026, 0), max: Date.UTC(2027, 0) }), agrees), {
    seed: 1,
  });
});
