import { utcDay } from "~/domain/days";
import { businessReport } from "~/domain/operations/report";
import { readArguments, readDays } from "../arguments";
import { withContext } from "../with-context";

type Rows = [label: string, value: number][];

const money = (amount: number) => `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
const line = (label: string, value: string | number) => `${label.padEnd(42)}${String(value).padStart(12)}`;
const under = (rows: Rows, show: (value: number) => string = String) =>
  rows.map(([label, value]) => line(`  ${label}`, show(value)));
const total = (rows: Rows) => money(rows.reduce((sum, [, value]) => sum + value, 0));

export function report(args: string[]): Promise<void> {
  const days = readDays(readArguments(args, ["days"], [], { days: "30" }).days);
  return withContext(async (ctx) => {
    const { since, accounts, subscribers, previews, revenue, spend } = await businessReport(ctx, days);
    const budget = ctx.settings.DAILY_BUDGET_USD;
    return [
      line("Accounts", accounts),
      line("Subscribers", subscribers.paying),
      ...under(subscribers.byPlan),
      line(`Monthly value of ${subscribers.renewing} renewing`, money(subscribers.monthlyDollars)),
      line(`Spend today${budget ? `, of ${money(budget)}` : ""}`, money(spend.today)),
      `\nSince ${utcDay(since)} (UTC)`,
      line("Previews", previews.started),
      line(
        `Preview conversion (${previews.converted} paid)`,
        previews.started ? `${((100 * previews.converted) / previews.started).toFixed(1)}%` : "-",
      ),
      line("Revenue, before fees", total(revenue.byMethod)),
      ...under(revenue.byMethod, money),
      line("Taken back, and not in revenue", total(revenue.takenBack)),
      ...under(revenue.takenBack, money),
      line("Estimated spend", total(spend.byProvider)),
      ...under(spend.byProvider, money),
      ...(spend.byAccount.length > 0 ? ["Costliest accounts", ...under(spend.byAccount, money)] : []),
    ].join("\n");
  });
}
