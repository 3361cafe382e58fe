import { DateTime } from "luxon";
import type { Queries } from "~/platform/database/database";
import type { Album } from "~/platform/database/generated/client";
import { lockNotice } from "../accounts/lock";
import type { User } from "../accounts/user";
import { quotasOf } from "../billing/access";
import { alreadyComing } from "../billing/coming";
import { balanceOf, spend } from "../billing/ledger";
import { planWith } from "../billing/plans";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import type { Offer } from "./view";

type Kind = "albums" | "pictures";

const WORDS = {
  albums: { one: "album", comingSoon: "Album generation feature coming soon!", all: "Photo albums" },
  pictures: { one: "picture", comingSoon: "Pictures of him are coming soon!", all: "Pictures of him" },
};
const REFUSALS = {
  "coming-soon": "unavailable",
  locked: "forbidden",
  "needs-plan": "needs-plan",
  waiting: "needs-plan",
  "used-up": "needs-plan",
} as const;

/** The ledger is charged on delivery, so what is under way and has delivered nothing is held back here. */
function countUnderWay(db: Queries, companionId: string, kind: Kind): Promise<number> {
  return db.album.count({
    where: {
      companionId,
      theme: kind === "pictures" ? "single" : { not: "single" },
      pictures: { some: { state: "pending" }, none: { state: "delivered" } },
    },
  });
}

export async function offerOf(
  ctx: Context,
  db: Queries,
  { user, companion }: Couple,
  kind: Kind,
): Promise<Offer> {
  const { one, comingSoon, all } = WORDS[kind];
  if (!ctx.services.images) return { state: "coming-soon", text: comingSoon };
  if (user.lock) return { state: "locked", text: lockNotice(ctx.settings, user.lock) };
  const balance = await balanceOf(db, user, kind, ctx.clock.now());
  if (!balance) {
    const coming = await alreadyComing(db, user, ctx.clock.now(), (access) => quotasOf(access)[kind]);
    return {
      state: coming ? "waiting" : "needs-plan",
      text: coming ?? `${all} come with the ${planWith(kind)}.`,
    };
  }
  const left = balance.left - (await countUnderWay(db, companion.id, kind));
  const period = balance.quota.per === "day" ? "today" : "this month";
  if (left > 0)
    return { state: "open", text: `You have ${left} ${one}${left > 1 ? "s" : ""} left ${period}.` };
  const renewal = DateTime.fromJSDate(balance.windowEndsAt, {
    zone: user.timeZone ?? "UTC",
  });
  return {
    state: "used-up",
    text: `You have no ${kind} left ${period}. You get more on ${renewal.toFormat("LLLL d", { locale: "en-US" })}.`,
  };
}

export async function requireOffer(ctx: Context, db: Queries, couple: Couple, kind: Kind): Promise<void> {
  const { state, text } = await offerOf(ctx, db, couple, kind);
  if (state !== "open") throw new Refusal(text, REFUSALS[state]);
}

/** Charges once for each album. If the plan ended while it was being made, it is delivered free. */
export async function chargeForDelivery(tx: Queries, user: User, album: Album, now: Date): Promise<void> {
  const allowance = album.theme === "single" ? "pictures" : "albums";
  await spend(tx, user, { allowance, amount: 1, reference: album.id }, now).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
}
