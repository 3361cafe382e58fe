import { UNPAID_SHARE } from "../../billing/budget";
import type { Context } from "../../context";
import { raiseAlert } from "../alerts";

export type Metering = Pick<Context, "db" | "clock" | "log" | "settings" | "metrics" | "spending">;

/** Counts what a call cost, and tells the operator when it takes the day over a limit. */
export async function charge(ctx: Metering, provider: string, dollars: number): Promise<void> {
  if (provider === "embedded" || dollars === 0) return;
  const payer = await ctx.spending.payer();
  const before = ctx.spending.today;
  ctx.spending.add(provider, dollars, payer);
  ctx.metrics.spendDollars.inc({ provider }, dollars);

  const budget = ctx.settings.DAILY_BUDGET_USD ?? Number.POSITIVE_INFINITY;
  const stops = [
    [budget * UNPAID_SHARE, "unpaid use is paused"],
    [budget, "the daily budget is spent"],
  ] as const;
  for (const [limit, cause] of stops) {
    if (before >= limit || before + dollars < limit) continue;
    const advice = `Estimated spend has reached $${limit.toFixed(2)} of today's $${budget.toFixed(2)}. The pause ends at midnight UTC, or when you raise DAILY_BUDGET_USD. \`dearly report\` shows the costliest accounts.`;
    await raiseAlert(ctx, cause, advice);
  }
}
