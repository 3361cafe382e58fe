import type { Queries } from "~/platform/database/database";
import type { AccessPeriod } from "~/platform/database/generated/client";
import { Refusal } from "../refusal";
import { rankOf } from "./offers";
import { type Feature, PLANS, type PlanId, type Quotas, SMS_ADD_ON, UNPAID_QUOTAS } from "./plans";

export interface Access {
  plan: PlanId;
  smsAddOn: boolean;
  preview: boolean;
  endsAt: Date;
}

/** The best of the periods that cover this moment. */
export async function accessOf(db: Queries, userId: string, now: Date): Promise<Access | undefined> {
  const periods = await db.$rows<AccessPeriod>(
    "SELECT * FROM AccessPeriod WHERE userId = ? AND endsAt > ? AND startsAt <= ?",
    userId,
    now.getTime(),
    now.getTime(),
  );
  const rank = (access: Access) => (access.preview ? -1 : rankOf(access));
  return periods
    .map(({ plan, smsAddOn, source, endsAt }) => ({
      plan: plan as PlanId,
      smsAddOn,
      endsAt,
      preview: source === "preview",
    }))
    .sort((a, b) => rank(b) - rank(a))[0];
}

export async function requireAccess(db: Queries, userId: string, now: Date): Promise<Access> {
  const access = await accessOf(db, userId, now);
  if (!access)
    throw new Refusal("You need a plan to go on talking. Your message was not sent.", "needs-plan");
  return access;
}

export function hasFeature(access: Access | undefined, feature: Feature): boolean {
  return access !== undefined && PLANS[access.plan].features.includes(feature);
}

export function quotasOf(access: Access | undefined): Quotas {
  if (!access) return UNPAID_QUOTAS;
  const { quotas } = PLANS[access.plan];
  if (access.preview) return { ...quotas, ...UNPAID_QUOTAS };
  return access.smsAddOn ? { texts: SMS_ADD_ON.texts, ...quotas } : quotas;
}
