import fc from "fast-check";
import { DateTime } from "luxon";
import { expect } from "vitest";
import { accessOf } from "~/domain/billing/access";
import { startCheckout } from "~/domain/billing/checkout";
import { cancelSubscription, changePlan, resumeSubscription } from "~/domain/billing/manage";
import { METHOD_NAMES, OFFERS, offerIn, offerName, priceOf } from "~/domain/billing/offers";
import { isRenewing, ordersOf } from "~/domain/billing/orders";
import { overviewOf } from "~/domain/billing/overview";
import { receiveWebhook } from "~/domain/billing/webhooks";
import { dateLabel } from "~/domain/billing/wording";
import { Refusal } from "~/domain/refusal";
import { DAY, HOUR, later, MINUTE, SECOND } from "~/platform/clock";
import { startWorld, type World } from "./life-world";
import { METHODS, press } from "./providers";
import { ADDRESS } from "./shopper";

const step = <Kind extends string, Fields>(weight: number, kind: Kind, fields: Fields) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
});
const offer = fc.constantFrom(...OFFERS);
const pick = fc.nat(50);
const purchase = { offer, method: fc.constantFrom(...METHODS) };

const STEPS = fc.oneof(
  step(3, "buy", purchase),
  step(2, "open", purchase),
  step(2, "payOldTab", { pick }),
  step(2, "change", { offer }),
  step(1, "cancel", {}),
  step(1, "resume", {}),
  step(1, "divorce", {}),
  step(6, "wait", { hours: fc.constantFrom(1, 30, 4 * 24, 12 * 24, 29 * 24, 31 * 24, 45 * 24) }),
  step(3, "renewals", { pick, action: fc.constantFrom("fail-renewals", "allow-renewals", "cancel") }),
  step(2, "money", { pick, action: fc.constantFrom("refund", "dispute", "win-dispute") }),
  // Webhooks are drawn at random from all that were ever sent: some twice, some late, most never.
  step(5, "webhooks", { picks: fc.array(pick, { minLength: 1, maxLength: 4 }) }),
  step(1, "reconcile", {}),
  step(2, "faults", {
    calls: fc.array(fc.constantFrom(undefined, "refused", "unanswered"), { maxLength: 3 }),
  }),
);

const LIVES = fc.record({
  start: fc.date({ min: new Date("2027-01-01"), max: new Date("2028-12-31"), noInvalidDate: true }),
  first: step(1, "buy", purchase).arbitrary,
  steps: fc.array(STEPS, { minLength: 6, maxLength: 16 }),
});

/** Every charge, read from the providers' own books and not through the adapters. */
export function charges({ sandboxes: { card, paypal, crypto } }: Pick<World, "sandboxes">) {
  return [
    ...card.state.subscriptions.flatMap(({ invoices }) =>
      invoices.flatMap(({ charge, prices, start, end }) => {
        if (!charge) return [];
        const cents = prices.reduce((sum, price) => sum + price.cents, 0);
        const kept = !charge.refunded && charge.dispute !== "needs_response";
        return {
          sandbox: card,
          id: charge.intent,
          at: charge.paidAt,
          cents,
          kept,
          days: [(end - start) / DAY],
        };
      }),
    ),
    ...paypal.state.subscriptions.flatMap(({ sales }) =>
      sales.map(({ id, time, cents, status }) => {
        return { sandbox: paypal, id, at: time, cents, kept: status === "COMPLETED", days: [28, 29, 30, 31] };
      }),
    ),
    ...crypto.state.checkouts
      .filter(({ status }) => status === "COMPLETED" || status === "REFUNDED")
      .map(({ id, createdAt, amount, status }) => {
        const cents = Number(amount) * 100;
        return {
          sandbox: crypto,
          id,
          at: Date.parse(createdAt),
          cents,
          kept: status === "COMPLETED",
          days: [30],
        };
      }),
  ];
}

function stillCharging({ sandboxes: { card, paypal } }: World) {
  return [
    ...card.state.subscriptions
      .filter(({ status, cancelAtPeriodEnd }) => status !== "canceled" && !cancelAtPeriodEnd)
      .map(({ id }) => ({ sandbox: card, id })),
    ...paypal.state.subscriptions
      .filter(({ status }) => status === "ACTIVE" || status === "SUSPENDED")
      .map(({ id }) => ({ sandbox: paypal, id })),
  ];
}

async function expectAccessToEqualPayments(world: World, userId: string) {
  const { db, clock } = world.ctx;
  const now = clock.now();
  const kept = charges(world).filter((charge) => charge.kept);
  const all = await db.accessPeriod.findMany({ orderBy: { startsAt: "asc" } });
  const periods = all.filter(({ source }) => source !== "grace");
  expect(periods.map(({ reference }) => reference).sort()).toEqual(kept.map(({ id }) => id).sort());
  for (const [index, period] of periods.entries()) {
    const charge = kept.find(({ id }) => id === period.reference);
    expect(priceOf(offerIn(period))).toBe(charge?.cents);
    expect(charge?.days).toContain((+period.endsAt - +period.startsAt) / DAY);
    expect(+period.startsAt).toBeGreaterThanOrEqual(
      Math.max(Number(charge?.at) - 3 * DAY, +(periods[index - 1]?.endsAt ?? 0)),
    );
    // Only a better plan that has been charged for may take its place.
    const paidByThen = kept.filter(({ at }) => at <= +period.startsAt + 3 * DAY).map(({ cents }) => cents);
    const given = priceOf(await accessOf(db, userId, period.startsAt));
    expect([charge.cents, ...paidByThen.filter((cents) => cents > charge.cents)]).toContain(given);
  }
  // Days that are paid for and still to come never leave the payer waiting without access.
  if (periods.some(({ startsAt }) => startsAt > later(now, DAY)))
    expect(await accessOf(db, userId, now)).toBeDefined();

  const renewing = stillCharging(world).length;
  expect(renewing).toBeLessThanOrEqual(1);
  const end = periods.at(-1)?.endsAt;
  const grace = all
    .filter(({ reference }) => reference.startsWith("grace:"))
    .map(({ startsAt, endsAt }) => [startsAt, endsAt]);
  expect(grace).toEqual(end && renewing ? [[end, later(end, 3 * DAY)]] : []);
}

/** Lives on past what /subscription and the last email say, and holds both to their dates. */
async function expectPromisesKept(world: World, user) {
  const { ctx } = world;
  const { status, upcoming } = await overviewOf(ctx, user);
  const moment = (label: string, format: string) =>
    DateTime.fromFormat(label, `MMMM d, yyyy${format} '(UTC)'`, { zone: "utc", locale: "en-US" }).toJSDate();
  const planAt = async (time: Date) => {
    const access = await accessOf(ctx.db, user.id, time);
    return access && offerName(access);
  };

  const until = /access until (.+?\(UTC\))/.exec(status)?.[1];
  if (until) {
    const end = moment(until, " 'at' h:mm a");
    expect([await planAt(later(end, -1)), await planAt(later(end, MINUTE))]).toEqual([
      expect.any(String),
      undefined,
    ]);
    return "ends of access";
  }
  const [, renewal, price] = /^Renews on (.+?\(UTC\)) for \$(\d+)/.exec(status) ?? [];
  if (!renewal) return "lives with no promise";
  const order = (await ordersOf(ctx.db, user.id)).find(isRenewing);
  const email = await world.email("billing.email-renewal", order.id);
  expect(email).toContain(`You pay $${price} by ${METHOD_NAMES[order.method]} on ${renewal}`);
  const [, name, from] = /That is for the (.+), from (.+?\(UTC\))/.exec(email);
  for (const line of upcoming.filter((line) => line.startsWith(`${name} starts`)))
    expect(line).toContain(from);

  for (const { sandbox, id } of stillCharging(world)) sandbox.act("allow-renewals", id);
  const earlier = charges(world).length;
  world.wait(+moment(renewal, "") + DAY - 1 - +ctx.clock.now());
  await world.run("billing.reconcile");
  expect(charges(world).length).toBe(earlier + 1);
  const charge = charges(world).sort((a, b) => b.at - a.at)[0];
  expect([dateLabel(new Date(charge.at), null), charge.cents]).toEqual([renewal, price * 100]);
  expect(await planAt(later(moment(from, ""), DAY - 1))).toBe(name);
  return "renewals";
}

async function live(world: World, { start, first, steps }, seen: Map<string, number>) {
  const { ctx, sandboxes } = world;
  const user = await world.newUser(start);
  const tabs: string[] = [];
  const webhooks: { method: (typeof METHODS)[number]; body: string }[] = [];
  let wantsToRenew = true;
  const from = <T>(list: T[], pick: number) => list.at(-1 - (pick % list.length));
  const approve = async (url?: string) => url && (await press(url, "pay"));
  async function open({ offer, method }) {
    const form = {
      ...ADDRESS,
      country: "US",
      plan: offer.plan,
      sms: offer.smsAddOn ? "on" : "",
      method,
      switching: "on",
    };
    wantsToRenew = true;
    const url = await startCheckout(ctx, user, form);
    tabs.push(url);
    return url;
  }
  const actions = {
    open,
    buy: async (purchase) => approve(await open(purchase)),
    payOldTab: ({ pick }) => approve(from(tabs, pick)),
    change: async ({ offer }) => approve(await changePlan(ctx, user, offer)),
    async resume() {
      wantsToRenew = true;
      await approve(await resumeSubscription(ctx, user));
    },
    cancel() {
      wantsToRenew = false;
      return cancelSubscription(ctx, user);
    },
    divorce() {
      wantsToRenew = false;
      return world.run("billing.stop-renewal", user.id);
    },
    wait: ({ hours }) => world.wait(hours * HOUR),
    renewals({ pick, action }) {
      const subscription = from(stillCharging(world), pick);
      subscription?.sandbox.act(action, subscription.id);
    },
    money({ pick, action }) {
      const recent = charges(world).filter(({ at }) => at > +ctx.clock.now() - 120 * DAY);
      const charge = from(recent, pick);
      charge?.sandbox.act(action, charge.id);
    },
    async webhooks({ picks }) {
      for (const { method, body } of picks.flatMap((pick) => from(webhooks, pick) ?? [])) {
        const status = await receiveWebhook(
          ctx,
          method,
          body,
          new Headers(sandboxes[method].outbox.sign(body)),
        );
        expect(["taken", "unverified"]).toContain(status);
      }
      await world.runJobs();
    },
    reconcile: () => world.run("billing.reconcile"),
    faults: ({ calls }) => world.faults.push(...calls),
  };

  for (const step of [first, ...steps]) {
    try {
      await actions[step.kind](step);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    world.wait(2 * SECOND);
    for (const method of METHODS) {
      sandboxes[method].tick();
      webhooks.push(...sandboxes[method].outbox.take().map((body) => ({ method, body })));
    }
  }

  world.faults.length = 0;
  world.wait(25 * HOUR);
  await world.run("billing.reconcile");
  await world.runJobs();
  expect(world.unexpected).toEqual([]);
  await expectAccessToEqualPayments(world, user.id);
  if (!wantsToRenew) expect(stillCharging(world)).toEqual([]);

  const count = (what: string, more: number) => seen.set(what, (seen.get(what) ?? 0) + more);
  count("charges", charges(world).length);
  count("charges taken back", charges(world).filter(({ kept }) => !kept).length);
  count("duplicate subscriptions", await ctx.db.order.count({ where: { duplicate: true } }));
  count("webhooks sent", webhooks.length);
  count(await expectPromisesKept(world, user), 1);
}

/** Plays out seeded subscription lives, and returns how much happened in them. */
export async function checkLives(numRuns: number, seed: number) {
  const world = await startWorld();
  const seen = new Map<string, number>();
  try {
    await fc.assert(
      fc.asyncProperty(LIVES, (life) => live(world, life, seen)),
      { numRuns, seed, endOnFailure: true },
    );
    return Object.fromEntries(seen);
  } finally {
    await world.close();
  }
}
