import type { Queries } from "~/platform/database/database";
import type { User } from "../accounts/user";
import { type Access, accessOf } from "./access";
import { type Offer, offerIn, offerName, rankOf, sameOffer } from "./offers";
import { daysOf } from "./periods";
import { type Standing, standingOf } from "./standing";
import { dateLabel } from "./wording";

/** When an offer would apply, if the next renewal were for it. Paid days of a better plan run out first. */
export async function startOfRenewal(db: Queries, userId: string, offer: Offer, renewsAt: Date) {
  const better = (await db.accessPeriod.findMany({ where: { userId, endsAt: { gt: renewsAt } } })).filter(
    (period) => !["grace", "preview"].includes(period.source) && rankOf(period) > rankOf(offer),
  );
  return new Date(Math.max(+renewsAt, ...better.map(({ endsAt }) => +endsAt)));
}

/** What the user has paid for or chosen, and does not have yet. Every screen takes its start dates from here. */
export async function comingOffers(db: Queries, userId: string, { now, subscription }: Standing) {
  const waiting = await db.accessPeriod.findMany({
    where: { userId, startsAt: { gt: now }, source: { not: "grace" } },
    orderBy: { startsAt: "asc" },
  });
  const coming = [];
  for (const period of waiting) {
    const { startsAt } = (await daysOf(db, period.reference)) ?? period;
    if (startsAt > now) coming.push({ offer: offerIn(period), startsAt, paid: true });
  }
  if (subscription?.status !== "active" || !subscription.renewsAt) return coming;
  const offer = offerIn(subscription);
  const before = coming.at(-1)?.offer ?? (await accessOf(db, userId, now));
  if (before && sameOffer(before, offer)) return coming;
  return [
    ...coming,
    { offer, startsAt: await startOfRenewal(db, userId, offer, subscription.renewsAt), paid: false },
  ];
}

/** Stands in for a sales pitch, when a plan that `includes` the thing is already on its way. */
export async function alreadyComing(
  db: Queries,
  user: User,
  now: Date,
  includes: (access: Access) => unknown,
) {
  const standing = await standingOf({ db, clock: { now: () => now } }, user);
  const next = (await comingOffers(db, user.id, standing)).find(({ offer, startsAt }) =>
    includes({ ...offer, preview: false, endsAt: startsAt }),
  );
  return (
    next &&
    `This comes with your ${offerName(next.offer)}, which starts on ${dateLabel(next.startsAt, user.timeZone)}.`
  );
}
