import type { Context } from "../../context";
import { subscribers } from "../report";
import { audienceFigures } from "./audience";
import type { Sheet, View } from "./figures";
import { moneyFigures, recurringFigures } from "./money";
import { caveatFor, periodsOf } from "./periods";

const REBUILT =
  "What came before was rebuilt from the records. It leaves out deleted accounts and the activity in erased chats, and has each subscription at its latest price.";

export async function businessSheet(ctx: Context, view: View): Promise<Sheet> {
  const { db, clock, settings, spending } = ctx;
  // The latest estimates are still in memory.
  await spending.save();
  const periods = periodsOf(ctx, view);
  const now = await subscribers(db, clock.now());
  const budget = settings.DAILY_BUDGET_USD;
  return {
    span: periods.span,
    headlines: [
      { title: "Accounts", value: await db.user.count(), unit: "count" },
      {
        title: "Subscribers",
        value: now.paying,
        unit: "count",
        note: now.byPlan.map(([plan, count]) => `${count.toLocaleString("en-US")} ${plan}`).join(", "),
      },
      {
        title: "Monthly value",
        value: now.monthlyDollars,
        unit: "dollars",
        note: `of ${now.renewing.toLocaleString("en-US")} renewing`,
      },
      {
        title: "Spend today",
        value: spending.today,
        unit: "dollars",
        note: budget ? `of $${budget.toFixed(2)}` : "with no limit set",
      },
    ],
    tables: [
      ...(await audienceFigures(ctx, periods)),
      await recurringFigures(ctx, periods, now),
      ...(await moneyFigures(ctx, periods)),
    ],
    caveat: await caveatFor(ctx, periods, REBUILT),
  };
}
