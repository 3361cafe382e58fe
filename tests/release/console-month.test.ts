import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { report } from "~/cli/commands/report";
import { DAY } from "~/platform/clock";
import { charges } from "../billing/lives";
import { DAYS, FIRST_DAY, FORMULA, liveMonth, REPLY, SETTINGS } from "../console/month";
import { operator } from "../console/operator";
import { startApp, testClock } from "../support/app";

// Every answer here follows from the fates in month.ts, without the console's code: 25 cohorts of 20 people.
const COHORTS = 25;
const days = Array.from({ length: DAYS }, (_, back) => DAYS - 1 - back);
const nameOf = (day: number) => new Date(+FIRST_DAY + day * DAY).toISOString().slice(0, 10);
const isCohort = (day: number) => day >= 0 && day < COHORTS;
/** A day's total, from what one cohort adds so many days after it signs up. */
const on = (day: number, byAge: Record<number, number>) =>
  Object.entries(byAge).reduce((sum, [age, amount]) => sum + (isCohort(day - Number(age)) ? amount : 0), 0);
const through = (day: number, byAge) =>
  days.reduce((sum, each) => sum + (each <= day ? on(each, byAge) : 0), 0);
const near = (rows) =>
  rows.map((row) => row.map((cell) => (typeof cell === "number" ? expect.closeTo(cell, 5) : cell)));

const ACTIVE = { 0: 11, 1: 3, 2: 1, 3: 2, 5: 1 };
const REVENUE = { 0: 35 + 35 + 55 + 35, 1: 80, 28: 35 + 35 };
// The weddings cost 32 cents. Every reply is paid for twice, since his next day is written after it.
const SPEND = { 0: 0.32 + 2 * 0.12, 1: 2 * 0.04, 2: 2 * 0.01, 3: 2 * 0.03, 5: 2 * 0.01 };
const STARTED = { 0: 6 };
const STOPPED = { 1: 1, 2: 2, 4: 1 };
const MONTHLY_VALUE = { 0: 250, 1: -55, 2: -90, 4: -35 };

let app;
let admin;
const table = (name: string, by = "day") => admin.csv("business", name, `by=${by}`);

beforeAll(async () => {
  app = await startApp(SETTINGS, { clock: testClock(new Date(+FIRST_DAY - 100 * DAY)) });
  admin = await operator(app);
  await liveMonth(app, COHORTS);
  await admin.comeBack();
});
afterAll(() => app.close());

test("the funnel, with those who have since divorced or left", async () => {
  const cohort = [20, 14, 7, 7, 3];
  expect(await table("funnel")).toEqual(
    days.map((day) => [nameOf(day), ...cohort.map((count) => on(day, { 0: count }))]),
  );
  expect((await table("funnel", "week")).slice(0, 5)).toEqual([
    ["2027-03-01", 0, 0, 0, 0, 0],
    ["2027-02-22", 80, 56, 28, 28, 12],
    ["2027-02-15", 140, 98, 49, 49, 21],
    ["2027-02-08", 140, 98, 49, 49, 21],
    ["2027-02-01", 140, 98, 49, 49, 21],
  ]);
  expect((await admin.get("/admin")).text).toContain("All 500 350 175 175 75");
});

test("active users and retention", async () => {
  expect(await table("active")).toEqual(days.map((day) => [nameOf(day), on(day, ACTIVE)]));
  // Of a week's cohorts, 5 + 2 + 6 people are still talking after its Sunday.
  expect((await table("active", "week")).slice(0, 5).map(([, users]) => users)).toEqual([2, 57, 90, 90, 77]);
  expect(await table("retention")).toEqual(
    days.map((day) => [
      nameOf(day),
      on(day, { 0: 20 }),
      ...[0, 1, 2, 3, 7, 14, 30].map((age) =>
        isCohort(day) && day + age < DAYS ? 5 * (ACTIVE[age] ?? 0) : null,
      ),
    ]),
  );
  expect((await table("retention", "week")).slice(1, 5)).toEqual(
    near([
      ["2027-02-22", 80, 55, 200 / 80, null, null, null, null, null],
      ["2027-02-15", 140, 55, 1300 / 140, 0, null, null, null, null],
      ["2027-02-08", 140, 55, 1300 / 140, 0, 0, null, null, null],
      ["2027-02-01", 140, 55, 1300 / 140, 0, 0, 0, null, null],
    ]),
  );
});

test("recurring revenue and churn", async () => {
  const rows = days.map((day) => {
    const [renewing, stopped] = [through(day, STARTED) - through(day, STOPPED), on(day, STOPPED)];
    const churn = (100 * stopped) / (renewing + stopped);
    return [nameOf(day), through(day, MONTHLY_VALUE), renewing, on(day, STARTED), stopped, churn];
  });
  expect(await table("recurring")).toEqual(near(rows));
  expect((await table("recurring", "week"))[4]).toEqual(
    near([["2027-02-01", 865, 23, 42, 19, 1900 / 42]])[0],
  );
});

test("revenue, refunds, and spend for each plan", async () => {
  expect(await table("revenue")).toEqual(
    near(
      days.map((day) => [
        nameOf(day),
        ...[REVENUE, SPEND, { 0: 55 }, { 0: 35 }].map((each) => on(day, each)),
      ]),
    ),
  );
  expect((await table("plans")).map((row) => row.slice(0, 3))).toEqual(
    near([
      ["Basic", 2765, 4.75],
      ["Premium", 1375, 1.5],
      ["Unlimited", 2000, 1],
      ["Unpaid", 0, 11.25],
    ]),
  );
});

test("quality, with the second model beside the first", async () => {
  expect((await admin.csv("quality", "replies")).map((row) => row.slice(1))).toEqual(
    near([
      [100, 50, 0, 100, 0, 0, 0],
      [325, 25, 25, 50, 0, 2500 / 350, 25],
    ]),
  );
  expect(await admin.csv("quality", "marriages")).toEqual([
    ["sandbox", 100, 275, 300, 125, 25],
    [SETTINGS.SECOND_CHAT_MODEL, 0, 25, 50, 50, 25],
  ]);
  expect((await admin.csv("quality", "reports")).map((row) => row.at(-1))).toEqual(Array(25).fill(REPLY));
  expect((await admin.csv("care", "refusals")).map((row) => row.at(-1))).toEqual(
    days.map((day) => on(day, { 0: 1 })),
  );
});

test("the reasons for leaving, with a formula kept as text", async () => {
  const february = "until=2027-02-28";
  expect(await admin.csv("leaving", "divorces", february)).toEqual(Array(25).fill([`'${FORMULA}`]));
  expect((await admin.csv("leaving", "cancelling", february)).filter(([, answers]) => answers)).toEqual([
    ["It costs too much", 25],
  ]);
});

test("the payment providers' own books agree, day by day", async () => {
  const { stripe: card, paypal, coinbase: crypto } = app.sandboxes;
  const books = charges({ sandboxes: { card, paypal, crypto } });
  expect(books).toHaveLength(179);
  const dollars = (day: string, wanted: boolean) =>
    books
      .filter(({ at, kept }) => kept === wanted && new Date(at).toISOString().startsWith(day))
      .reduce((sum, { cents }) => sum + cents / 100, 0);
  for (const [day, revenue, , refunded, disputed] of await table("revenue"))
    expect([revenue, refunded + disputed], day).toEqual([dollars(day, true), dollars(day, false)]);
  const renewing = [...card.state.subscriptions, ...paypal.state.subscriptions].filter(
    ({ status, cancelAtPeriodEnd }) => /^active$/i.test(status) && !cancelAtPeriodEnd,
  );
  expect(renewing).toHaveLength((await table("recurring"))[0][2]);
});

test("`dearly report` agrees", async () => {
  const { text } = await admin.get("/admin");
  expect(text).toMatch(/Accounts 476 Subscribers 121 .*Monthly value \$1,750.00 of 50 renewing/);
  expect(text).toContain("All $6,140.00 $18.50 $1,375.00 $875.00");

  const now = app.clock.now();
  await app.stop();
  vi.setSystemTime(now);
  for (const [name, value] of Object.entries(app.env)) vi.stubEnv(name, value);
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  await report([]).finally(() => vi.useRealTimers().unstubAllEnvs());
  const lines = printed.mock.calls[0][0].split("\n").map((line) => line.trim().replace(/ +/g, " "));
  printed.mockRestore();
  expect(lines).toEqual(
    expect.arrayContaining([
      "Accounts 476",
      "Subscribers 121",
      "Monthly value of 50 renewing $1750.00",
      "Previews 175",
      "Preview conversion (75 paid) 42.9%",
      "Revenue, before fees $6140.00",
      "refunded $1375.00",
      "disputed $875.00",
      "Estimated spend $18.50",
    ]),
  );
});
