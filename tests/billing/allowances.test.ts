import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { accessOf, hasFeature } from "~/domain/billing/access";
import { featuresOf, methodsOnSale, offersOnSale } from "~/domain/billing/catalogue";
import { layOut } from "~/domain/billing/lay-out";
import { balanceOf, giveBack, spend } from "~/domain/billing/ledger";
import { DAY, HOUR, later } from "~/platform/clock";
import { startWorld, type World } from "./life-world";

const NOON = new Date("2027-03-10T12:00:00Z");
const ALLOWANCES = ["speechSeconds", "texts", "albums", "pictures", "portraits"] as const;

let world: World;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world.close());

function give(user, plan, more = {}) {
  const period = { userId: user.id, reference: randomUUID(), plan, source: "grant" };
  return world.ctx.db.accessPeriod.create({
    data: { ...period, startsAt: NOON, endsAt: later(NOON, 90 * DAY), ...more },
  });
}

async function userOn(plan?: string, more = {}) {
  const user = { id: randomUUID(), timeZone: "Asia/Tokyo" };
  if (plan) await give(user, plan, more);
  return user;
}

const use = (user, allowance, amount, now = NOON, reference = randomUUID()) =>
  world.ctx.db.$transaction((tx) => spend(tx, user, { allowance, amount, reference }, now));
const left = async (user, allowance, now = NOON) =>
  (await balanceOf(world.ctx.db, user, allowance, now))?.left;

test.each([
  ["no plan", undefined, {}, [0, 0, 0, 0, 5], []],
  ["the preview", "basic", { source: "preview" }, [900, 0, 0, 0, 5], []],
  ["Basic", "basic", {}, [900, 0, 0, 0, 20], []],
  ["Basic with SMS", "basic", { smsAddOn: true }, [900, 100, 0, 0, 20], []],
  ["Premium", "premium", {}, [14_400, 310, 1, 15, 20], ["mature"]],
  ["Unlimited", "unlimited", {}, [14_400, 100, 3, 20, 20], ["mature", "customVoice"]],
])("%s gives exactly its allowances", async (_name, plan, more, amounts, features) => {
  const user = await userOn(plan, more);
  for (const [index, allowance] of ALLOWANCES.entries()) {
    const amount = amounts[index];
    if (amount) await use(user, allowance, amount);
    await expect(use(user, allowance, 1)).rejects.toThrow(
      amount ? /^You have used/ : /The Premium Plan does|The Basic Plan does/,
    );
  }
  const access = await accessOf(world.ctx.db, user.id, NOON);
  expect(["mature", "customVoice"].filter((feature) => hasFeature(access, feature))).toEqual(features);
});

test("forty spends at once take only what there is", async () => {
  const user = await userOn("premium");
  const results = await Promise.allSettled(Array.from({ length: 40 }, () => use(user, "pictures", 1)));
  expect(results.filter(({ status }) => status === "fulfilled")).toHaveLength(15);
});

test("a reference spends once, and giving it back restores the extras too", async () => {
  const user = await userOn("premium");
  await use(user, "pictures", 12, NOON, "job-1");
  await use(user, "pictures", 12, NOON, "job-1");
  expect(await left(user, "pictures")).toBe(3);
  await giveBack(world.ctx.db, "job-1");
  expect(await left(user, "pictures")).toBe(15);
});

test("a month renews its allowance, but not the new user's extras", async () => {
  const user = await userOn("premium");
  await use(user, "pictures", 14);
  expect(await left(user, "pictures", new Date("2027-03-31T14:59:00Z"))).toBe(1);
  expect(await left(user, "pictures", new Date("2027-03-31T15:00:00Z"))).toBe(11);
});

test("a day ends at the user's midnight, and a change of zone opens no new one", async () => {
  const user = await userOn("basic");
  await use(user, "speechSeconds", 900);
  expect(await left({ ...user, timeZone: "Pacific/Auckland" }, "speechSeconds", later(NOON, HOUR))).toBe(0);
  expect(await left(user, "speechSeconds", later(NOON, 3 * HOUR))).toBe(900);
});

test("a month's use on Premium does not fill a day on Unlimited", async () => {
  const user = await userOn("premium");
  await use(user, "texts", 300);
  await give(user, "unlimited");
  expect(await left(user, "texts")).toBe(100);
});

test("nothing that the operator has switched off is listed or sold", () => {
  const { ctx } = world;
  const on = { ...ctx, services: { ...ctx.services, images: {}, speech: {} } };
  const services = { ...ctx.services, sms: undefined, payments: { card: ctx.services.payments.card } };
  const off = { ...ctx, services, settings: { ...ctx.settings, MATURE_CONTENT: "off" } };
  expect(featuresOf(on, { plan: "premium", smsAddOn: false }).join("; ")).toMatch(
    /Unlimited speech.*300 SMS per month.*1 custom photo album per month.*NSFW.*5 additional images and 10 additional SMS/,
  );
  for (const offer of offersOnSale(off)) {
    expect(offer.smsAddOn).toBe(false);
    expect(featuresOf(off, offer)).toEqual([
      "Unlimited text",
      "Long-term memory (you can see and correct what he keeps)",
      "Profile picture generation",
      "24/7 availability",
    ]);
  }
  expect(methodsOnSale(off)).toEqual(["card"]);
});

test("laid-out periods keep their length, never overlap, and stay put once begun", () => {
  const day = (number: number) => later(NOON, number * DAY);
  const purchases = fc.array(fc.tuple(fc.nat(120), fc.integer({ min: 28, max: 31 })), {
    minLength: 1,
    maxLength: 8,
  });
  fc.assert(
    fc.property(purchases, fc.nat(150), fc.nat(), (bought, today, refund) => {
      const wanted = bought.map(([from, days]) => ({ startsAt: day(from), endsAt: day(from + days) }));
      const placed = layOut(wanted, [], NOON);
      const kept = wanted
        .map((span, index) => ({ ...span, placed: placed[index] }))
        .toSpliced(refund % wanted.length, 1);
      const periods = layOut(kept, [], day(today));
      for (const [index, { startsAt, endsAt }] of periods.entries()) {
        const purchase = kept[index];
        expect(endsAt - startsAt).toBe(purchase.endsAt - purchase.startsAt);
        if (purchase.placed.startsAt <= day(today)) expect(startsAt).toEqual(purchase.placed.startsAt);
        else expect(+startsAt).toBeGreaterThanOrEqual(Math.max(+day(today), +purchase.startsAt));
        expect(periods.filter((other) => other.startsAt < endsAt && startsAt < other.endsAt)).toHaveLength(1);
      }
    }),
    { seed: 5, numRuns: 1000 },
  );
});
