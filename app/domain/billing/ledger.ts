import { DateTime } from "luxon";
import type { Queries } from "~/platform/database/database";
import type { QuotaEntry } from "~/platform/database/generated/client";
import type { User } from "../accounts/user";
import { Refusal } from "../refusal";
import { accessOf, quotasOf } from "./access";
import { type Allowance, planWith, type Quota } from "./plans";

type Spender = Pick<User, "id" | "timeZone">;

const NEVER = new Date("9999-01-01");

const NAMES: Record<Allowance, string> = {
  speechSeconds: "voice minutes",
  texts: "texts",
  albums: "photo albums",
  pictures: "pictures",
  portraits: "portraits",
};

export interface Balance {
  quota: Quota;
  /** What can be spent now, extras included. */
  left: number;
  extraLeft: number;
  windowEndsAt: Date;
}

const extraPart = (reference: string) => `${reference}:extra`;

function endOfWindow({ per }: Quota, user: Spender, now: Date): Date {
  if (per === "ever") return NEVER;
  const local = DateTime.fromJSDate(now, { zone: user.timeZone ?? "UTC" });
  return local
    .plus({ [per]: 1 })
    .startOf(per)
    .toJSDate();
}

/** Undefined when the user's plan does not include the allowance. */
export async function balanceOf(db: Queries, user: Spender, allowance: Allowance, now: Date) {
  const quota = quotasOf(await accessOf(db, user.id, now))[allowance];
  if (!quota) return undefined;
  const windows = await db.$rows<Pick<QuotaEntry, "extra" | "per" | "windowEndsAt" | "amount">>(
    `SELECT extra, per, windowEndsAt, sum(amount) AS amount FROM QuotaEntry
     WHERE userId = ? AND allowance = ? AND windowEndsAt > ? GROUP BY extra, per, windowEndsAt`,
    user.id,
    allowance,
    now.getTime(),
  );
  const current = windows.find((window) => !window.extra && window.per === quota.per);
  const extraLeft = Math.max(0, (quota.extra ?? 0) - (windows.find((window) => window.extra)?.amount ?? 0));
  return {
    quota,
    left: Math.max(0, quota.amount - (current?.amount ?? 0)) + extraLeft,
    extraLeft,
    windowEndsAt: current?.windowEndsAt ?? endOfWindow(quota, user, now),
  } satisfies Balance;
}

export async function isSpent(db: Queries, reference: string): Promise<boolean> {
  return (await db.$rows("SELECT amount FROM QuotaEntry WHERE reference = ?", reference)).length > 0;
}

/** Call it in a transaction. The same reference spends once. Throws a Refusal when too little is left. */
export async function spend(
  tx: Queries,
  user: Spender,
  { allowance, amount, reference }: { allowance: Allowance; amount: number; reference: string },
  now: Date,
): Promise<void> {
  if (await isSpent(tx, reference)) return;
  const balance = await balanceOf(tx, user, allowance, now);
  const name = NAMES[allowance];
  if (!balance) throw new Refusal(`Your plan has no ${name}. The ${planWith(allowance)} does.`, "needs-plan");
  if (balance.left < amount) {
    const window = { day: "today's", month: "this month's", ever: "your free" }[balance.quota.per];
    throw new Refusal(`You have used ${window} ${name}.`, "needs-plan");
  }
  const regular = Math.min(amount, balance.left - balance.extraLeft);
  const entry = { userId: user.id, allowance, per: balance.quota.per, createdAt: now };
  await tx.quotaEntry.create({
    data: { ...entry, reference, amount: regular, windowEndsAt: balance.windowEndsAt },
  });
  if (regular === amount) return;
  await tx.quotaEntry.create({
    data: {
      ...entry,
      reference: extraPart(reference),
      amount: amount - regular,
      extra: true,
      windowEndsAt: NEVER,
    },
  });
}

export async function giveBack(db: Queries, reference: string): Promise<void> {
  await db.quotaEntry.deleteMany({ where: { reference: { in: [reference, extraPart(reference)] } } });
}
