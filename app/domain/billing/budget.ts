import type { Context } from "../context";
import { Refusal } from "../refusal";
import { userOf } from "../spending";
import { accessOf, requireAccess } from "./access";

type Budgeted = Pick<Context, "db" | "clock" | "settings" | "spending">;

/** Unpaid use stops at this share of the day's budget, which keeps the rest for those who pay. */
export const UNPAID_SHARE = 0.8;

const shareSpent = ({ spending, settings }: Budgeted) =>
  spending.today / (settings.DAILY_BUDGET_USD ?? Number.POSITIVE_INFINITY);

function overBudget({ settings }: Budgeted, what: string): Refusal {
  const cause = `${settings.APP_NAME} has reached its limit for today, so ${what}.`;
  return new Refusal(`${cause} Please try again after midnight UTC.`, "unavailable");
}

/** For whoever the current request or job is for. */
export async function isPaused(ctx: Budgeted): Promise<boolean> {
  if (shareSpent(ctx) < UNPAID_SHARE) return false;
  const userId = await userOf(ctx.db, await ctx.spending.payer());
  const access = userId ? await accessOf(ctx.db, userId, ctx.clock.now()) : undefined;
  return !access || access.preview || shareSpent(ctx) >= 1;
}

export async function requireBudget(ctx: Budgeted, userId: string): Promise<void> {
  if (shareSpent(ctx) < UNPAID_SHARE) return;
  // Someone with no access must hear that, since tomorrow will not help them.
  const { preview } = await requireAccess(ctx.db, userId, ctx.clock.now());
  if (preview || shareSpent(ctx) >= 1) throw overBudget(ctx, "your message was not sent");
}

export function requirePreviewBudget(ctx: Budgeted): void {
  if (shareSpent(ctx) >= UNPAID_SHARE) throw overBudget(ctx, "your preview has not started");
}
