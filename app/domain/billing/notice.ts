import { DAY, later } from "~/platform/clock";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { dollars, offerIn, offerName } from "./offers";
import { PASS_DAYS, PASS_WARNING_DAYS } from "./plans";
import { standingOf } from "./standing";
import { momentLabel, remedyFor } from "./wording";

/** What the chat should say about billing now, if anything. The product says it; he never does. */
export async function billingNotice(ctx: Context, user: User): Promise<string | undefined> {
  const { subscription, paidThrough, now } = await standingOf(ctx, user);
  if (subscription?.status === "failing") {
    const grace = await ctx.db.accessPeriod.findUnique({ where: { reference: `grace:${user.id}` } });
    const until =
      grace && grace.endsAt > now
        ? ` You have access until ${momentLabel(grace.endsAt, user.timeZone)}.`
        : "";
    return `Your renewal of ${dollars(subscription.cents)} failed.${until} You can ${remedyFor(subscription)}, or choose another plan, in Settings, under Subscription.`;
  }
  if (subscription || !paidThrough || paidThrough > later(now, PASS_WARNING_DAYS * DAY)) return undefined;
  return `Your ${PASS_DAYS}-day pass ends on ${momentLabel(paidThrough, user.timeZone)}, and does not renew. Your conversation stays readable afterwards. Plans are in Settings, under Subscription.`;
}

export async function mendedNotice(ctx: Context, user: User): Promise<string | undefined> {
  const { subscription, paidThrough } = await standingOf(ctx, user);
  if (subscription?.status !== "active" || !paidThrough) return undefined;
  return `Your payment went through, and your ${offerName(offerIn(subscription))} is active again.`;
}
