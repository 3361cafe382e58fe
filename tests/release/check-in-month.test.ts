import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { spend } from "~/domain/billing/ledger";
import { MINUTE } from "~/platform/clock";
import { grant } from "../support/people";
import { checkInsOf, QUESTION, startOn } from "../texting/calendar";
import { network, quiet, texter } from "../texting/phones";

test("a month over five zones, two clock changes and restarts keeps every rule", async () => {
  const app = await startOn("2027-03-02T00:00Z");
  const people = [];
  for (const person of [
    { timeZone: "America/New_York", timeOfDay: "morning", answers: true },
    { timeZone: "Europe/London", timeOfDay: "evening", answers: true, textsLeft: 5 },
    { timeZone: "Asia/Kathmandu", timeOfDay: "any", answers: false },
    { timeZone: "Pacific/Auckland", timeOfDay: "afternoon", answers: true, frequency: "weekly" },
    { timeZone: "America/Los_Angeles", timeOfDay: "any", answers: true, days: 10 },
  ]) {
    const { timeZone, timeOfDay, frequency = "daily", textsLeft, days = 40 } = person;
    const her = await texter(app, { user: { timeZone } });
    await app.ctx.db.accessPeriod.deleteMany({ where: { userId: her.user.id } });
    await grant(app, her.user.id, "basic", { smsAddOn: true, days });
    const used = { allowance: "texts", amount: 100 - (textsLeft ?? 100), reference: her.number };
    await spend(app.ctx.db, her.user, used, app.clock.now());
    await her.post("/check-ins", { frequency, timeOfDay, bySms: "on" });
    people.push({ ...person, her, texts: [], seen: 0 });
  }

  // The sandbox forgets at a restart, so each phone is read as the month goes by.
  const read = new Set(network(app).texts);
  for (let step = 1; app.clock.now() < new Date("2027-03-31T22:00Z"); step++) {
    app.clock.advance(43 * MINUTE);
    if (step % 97 === 0) await app.restart();
    await quiet(app);
    for (const text of network(app).texts.filter((text) => !read.has(text))) {
      read.add(text);
      people.find(({ her }) => her.number === text.to).texts.push(text);
    }
    for (const { her, answers } of step % 8 === 0 ? people : []) {
      const companionId = her.companion.id;
      const last = await app.ctx.db.message.findFirst({ where: { companionId }, orderBy: { id: "desc" } });
      if (answers && last?.kind === "checkIn") await her.say("It went well");
    }
  }

  const totals = [];
  for (const { her, timeZone: zone, texts } of people) {
    const inChat = (await checkInsOf(her)).map(({ createdAt }) => createdAt);
    const onPhone = texts.filter(({ body }) => body === QUESTION).map(({ at }) => at);
    for (const times of [
      inChat,
      onPhone,
      texts.filter(({ body }) => body !== QUESTION).map(({ at }) => at),
    ]) {
      const local = times.map((time) => DateTime.fromJSDate(time, { zone }));
      const first = (weekday) => (weekday === 7 && times !== inChat ? 12 : 9);
      expect(local.filter(({ hour, weekday }) => hour < first(weekday) || hour >= 20)).toEqual([]);
      expect(new Set(local.map((time) => time.toISODate())).size).toBe(times.length);
    }
    totals.push({ inChat: inChat.length, onPhone: onPhone.length, notices: texts.length - onPhone.length });
  }
  const [daily, rationed, ignoring, weekly, lapsed] = totals;
  // The clock jumps 43 minutes at a time, which can skip a day's last chance.
  expect(daily.inChat).toBeGreaterThan(22);
  // Sunday mornings come in the chat alone.
  expect(daily.inChat - daily.onPhone).toBeOneOf([3, 4]);
  expect(daily.notices).toBe(0);
  expect(rationed.inChat).toBeGreaterThan(22);
  expect(rationed).toMatchObject({ onPhone: 5, notices: 1 });
  expect(ignoring).toEqual({ inChat: 4, onPhone: 4, notices: 0 });
  expect(weekly.inChat).toBeOneOf([4, 5]);
  expect(lapsed.inChat).toBeOneOf([8, 9, 10, 11]);
  expect(lapsed.notices).toBe(1);
}, 600_000);
