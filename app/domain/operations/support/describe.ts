import { accessOf } from "../../billing/access";
import { dollars } from "../../billing/offers";
import type { Context } from "../../context";
import { countMessages } from "../../messages/store/read";
import { withOperatorNames } from "./record";

export const minuteOf = (time: Date) => `${time.toISOString().slice(0, 16).replace("T", " ")} UTC`;

/** What support needs to know. It reads no column that holds a user's own words. */
export async function describeAccount({ db, clock }: Context, userId: string): Promise<string[][]> {
  const where = { userId };
  const user = await db.user.findUnique({
    where: { id: userId },
    select: { email: true, emailConfirmedAt: true, lock: true, createdAt: true },
  });
  const companion = await db.companion.findUnique({
    where,
    select: {
      createdAt: true,
      phone: { select: { number: true, enabled: true } },
      id: true,
    },
  });
  const access = await accessOf(db, userId, clock.now());
  const periods = await db.accessPeriod.findMany({ where, orderBy: { startsAt: "asc" } });
  const orders = await db.order.findMany({
    where,
    orderBy: { createdAt: "asc" },
    include: { payments: true },
  });
  const spend = await db.spend.aggregate({ where, _sum: { dollars: true } });
  const actions = await withOperatorNames(
    db,
    await db.supportAction.findMany({ where, orderBy: { id: "asc" } }),
  );

  return [
    ["Account", userId],
    user ? ["Email", `${user.email}${user.emailConfirmedAt ? "" : " (not confirmed)"}`] : ["State", "erased"],
    user && ["State", `${user.lock ? `locked (${user.lock})` : "open"}, created ${minuteOf(user.createdAt)}`],
    [
      "Companion",
      companion
        ? `since ${minuteOf(companion.createdAt)}, ${await countMessages(db, companion.id)} messages`
        : "none",
    ],
    companion?.phone && [
      "Phone",
      `${companion.phone.number}${companion.phone.enabled ? "" : " (texts off)"}`,
    ],
    [
      "Access",
      access ? `${access.preview ? "preview" : access.plan} until ${minuteOf(access.endsAt)}` : "none",
    ],
    ...periods.map(({ plan, source, startsAt, endsAt }) => [
      "Period",
      `${plan} (${source}), ${minuteOf(startsAt)} to ${minuteOf(endsAt)}`,
    ]),
    ...orders.flatMap(({ id, method, plan, status, stoppedAt, checkoutId, payments }) => [
      [
        "Order",
        `${plan} by ${method}, ${status}${stoppedAt ? `, cancelled ${minuteOf(stoppedAt)}` : ""}: ${id}, ${checkoutId}`,
      ],
      ...payments.map(({ id, cents, state, paidAt }) => [
        "Payment",
        `${dollars(cents)} ${state}, ${minuteOf(paidAt)}: ${id}`,
      ]),
    ]),
    ["Cost", `$${(spend._sum.dollars ?? 0).toFixed(2)}, estimated`],
    ...actions.map(({ at, action, by }) => ["Support", `${minuteOf(at)}: ${action}, by ${by}`]),
  ].filter((row) => Array.isArray(row));
}
