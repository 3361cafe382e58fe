import { DAY, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { isKept } from "../billing/orders";
import type { Context } from "../context";
import { utcDay } from "../days";

const COSTLIEST = 10;

function totals<Row>(
  rows: Row[],
  keyOf: (row: Row) => string,
  amountOf: (row: Row) => number,
): [string, number][] {
  const sums = new Map<string, number>();
  for (const row of rows) sums.set(keyOf(row), (sums.get(keyOf(row)) ?? 0) + amountOf(row));
  return [...sums].sort(([, a], [, b]) => b - a);
}

export async function subscribers(db: Queries, now: Date) {
  // Left to itself, SQLite reads every period in order of user, to save sorting the current ones.
  const plans = await db.$rows<{ plan: string; users: number }>(
    `SELECT plan, count(*) AS users FROM (
      SELECT plan FROM AccessPeriod
      WHERE endsAt > ? AND startsAt <= ? AND source NOT IN ('preview', 'grant') GROUP BY +userId
    ) GROUP BY plan ORDER BY users DESC`,
    now.getTime(),
    now.getTime(),
  );
  const renewing = await db.order.aggregate({
    where: { status: { in: ["active", "failing"] }, stoppedAt: null },
    _count: true,
    _sum: { cents: true },
  });
  return {
    paying: plans.reduce((sum, { users }) => sum + users, 0),
    byPlan: plans.map(({ plan, users }): [string, number] => [plan, users]),
    renewing: renewing._count,
    monthlyDollars: (renewing._sum.cents ?? 0) / 100,
  };
}

async function previews(db: Queries, since: Date) {
  const [row] = await db.$queryRaw<{ started: bigint; converted: bigint | null }[]>`
    SELECT count(*) AS started, sum(EXISTS (
      SELECT 1 FROM "Order" JOIN Payment ON orderId = "Order".id WHERE "Order".userId = AccessPeriod.userId
    )) AS converted
    FROM AccessPeriod WHERE source = 'preview' AND startsAt >= ${since.getTime()}`;
  return { started: Number(row?.started), converted: Number(row?.converted) };
}

async function revenue(db: Queries, since: Date) {
  const payments = await db.payment.findMany({
    where: { paidAt: { gte: since } },
    select: { cents: true, state: true, order: { select: { method: true } } },
  });
  const inDollars = ({ cents }: { cents: number }) => cents / 100;
  return {
    byMethod: totals(payments.filter(isKept), ({ order }) => order.method, inDollars),
    takenBack: totals(
      payments.filter((payment) => !isKept(payment)),
      ({ state }) => state,
      inDollars,
    ),
  };
}

async function spend(db: Queries, since: Date) {
  const where = { day: { gte: utcDay(since) } };
  const mostFirst = { _sum: { dollars: true }, orderBy: { _sum: { dollars: "desc" } } } as const;
  const providers = await db.spend.groupBy({ by: ["provider"], where, ...mostFirst });
  const users = await db.spend.groupBy({
    by: ["userId"],
    where: { ...where, userId: { not: null } },
    ...mostFirst,
    take: COSTLIEST,
  });
  return {
    byProvider: providers.map(({ provider, _sum }): [string, number] => [provider, _sum.dollars ?? 0]),
    byAccount: users.map(({ userId, _sum }): [string, number] => [String(userId), _sum.dollars ?? 0]),
  };
}

/** Subscribers are as of now. The rest covers so many UTC days, today included. */
export async function businessReport({ db, clock, spending }: Context, days: number) {
  const now = clock.now();
  const since = new Date(utcDay(later(now, -(days - 1) * DAY)));
  return {
    since,
    accounts: await db.user.count(),
    subscribers: await subscribers(db, now),
    previews: await previews(db, since),
    revenue: await revenue(db, since),
    spend: { ...(await spend(db, since)), today: spending.today },
  };
}
