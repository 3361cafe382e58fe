import { DAY, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { enqueue } from "../jobs";
import { layOut } from "./lay-out";
import { rankOf } from "./offers";
import { isKept, isRenewing } from "./orders";
import { GRACE_DAYS, PASS_WARNING_DAYS } from "./plans";

const DERIVED = ["card", "paypal", "crypto", "grace"];

/** The end of the last paid or granted day, if that is still to come. */
export async function paidThrough(db: Queries, userId: string, now: Date): Promise<Date | undefined> {
  const last = await db.accessPeriod.findFirst({
    where: { userId, endsAt: { gt: now }, source: { notIn: ["preview", "grace"] } },
    orderBy: { endsAt: "desc" },
  });
  return last?.endsAt;
}

const headStartOf = (paymentId: string) => `upgrade:${paymentId}`;

/** The days that a payment gives its plan, any head start included. */
export async function daysOf(db: Queries, paymentId: string) {
  const [period, headStart] = await Promise.all(
    [paymentId, headStartOf(paymentId)].map((reference) =>
      db.accessPeriod.findUnique({ where: { reference } }),
    ),
  );
  return period && { ...period, startsAt: (headStart ?? period).startsAt };
}

/** Makes the user's periods match their payments. Previews and grants are left alone. */
export async function rebuildPeriods(tx: Queries, userId: string, now: Date): Promise<void> {
  const orders = await tx.order.findMany({
    where: { userId, startedAt: { not: null } },
    include: { payments: true },
  });
  const stored = await tx.accessPeriod.findMany({ where: { userId } });
  const storedAs = (reference: string) => stored.find((period) => period.reference === reference);

  const purchases = orders
    .flatMap(({ method, payments, firstChargeAt }) =>
      payments.map((payment) => ({
        ...payment,
        source: method as string,
        isRenewal: firstChargeAt !== null || payments.some(({ paidAt }) => paidAt < payment.paidAt),
      })),
    )
    .filter((payment) => isKept(payment) && !payment.unwanted)
    .sort((a, b) => +a.paidAt - +b.paidAt || a.id.localeCompare(b.id))
    .flatMap(({ id, plan, smsAddOn, source, paidAt, startsAt, endsAt, isRenewal }) => {
      const due = isRenewal ? new Date(Math.min(+paidAt, +startsAt)) : undefined;
      return plan
        ? { reference: id, plan, smsAddOn, source, startsAt, endsAt, due, placed: storedAs(id) }
        : [];
    });
  const granted = stored.filter(({ source }) => source === "grant");
  const laidOut = layOut(purchases, granted, now);
  const periods = laidOut.map(({ placed: _placed, due: _due, ...period }) => period);

  // Paid days can outlast the provider's cycle. A better plan still starts when it is charged, and lifts them.
  for (const { reference, plan, smsAddOn, due, startsAt } of laidOut) {
    if (!due || due >= startsAt) continue;
    const between = [...laidOut, ...granted].filter(
      (other) => other.endsAt > due && other.startsAt < startsAt,
    );
    if (between.every((other) => rankOf(other) >= rankOf({ plan, smsAddOn }))) continue;
    const span = { startsAt: due, endsAt: startsAt };
    periods.push({ reference: headStartOf(reference), plan, smsAddOn, source: "grace", ...span });
  }

  // Grace is laid down in advance, so a renewal that is late, or whose webhook is, locks nobody out.
  const last = [...periods, ...granted].sort((a, b) => +b.endsAt - +a.endsAt)[0];
  if (last && orders.some(isRenewing)) {
    const span = { startsAt: last.endsAt, endsAt: later(last.endsAt, GRACE_DAYS * DAY) };
    periods.push({
      plan: last.plan,
      smsAddOn: last.smsAddOn,
      ...span,
      reference: `grace:${userId}`,
      source: "grace",
    });
  }

  const unchanged = new Set(
    periods
      .filter(({ reference, startsAt, endsAt, plan }) => {
        const period = storedAs(reference);
        return period?.plan === plan && +period.startsAt === +startsAt && +period.endsAt === +endsAt;
      })
      .map(({ reference }) => reference),
  );
  const stale = stored.filter(
    ({ source, reference }) => DERIVED.includes(source) && !unchanged.has(reference),
  );
  const fresh = periods.filter(({ reference }) => !unchanged.has(reference));
  if (stale.length) await tx.accessPeriod.deleteMany({ where: { id: { in: stale.map(({ id }) => id) } } });
  if (fresh.length)
    await tx.accessPeriod.createMany({ data: fresh.map((period) => ({ ...period, userId })) });
  for (const { source, endsAt } of fresh) {
    const runAt = later(endsAt, -PASS_WARNING_DAYS * DAY);
    if (source === "crypto") await enqueue(tx, { kind: "messages.billing-notice", subject: userId, runAt });
  }
}
