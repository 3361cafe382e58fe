import { PLAN_IDS, PLANS } from "../../billing/plans";
import type { Context } from "../../context";
import { type Figures, share, sum, totalled } from "./figures";
import { type Periods, readTallies } from "./periods";

const PAYERS = [
  ...PLAN_IDS.map((label) => ({ label, name: PLANS[label].name.replace(" Plan", "") })),
  { label: "unpaid", name: "Unpaid" },
  { label: "unknown", name: "Unknown" },
];

interface Renewing {
  renewing: number;
  monthlyDollars: number;
}

/** Works back from the orders as they stand, so that today's figure is exact whatever was counted before. */
export async function recurringFigures(ctx: Context, periods: Periods, now: Renewing): Promise<Figures> {
  const names = ["renewal.cents", "renewal.started", "renewal.stopped"] as const;
  const counts = await readTallies(ctx, { ...periods, to: periods.today }, [...names]);
  const rows = periods.starts.map((start) => {
    const since = (name: (typeof names)[number]) =>
      sum(counts.rowsOf(name).map((row) => (row.start > start ? row.amount : 0)));
    const renewing = now.renewing - since("renewal.started") + since("renewal.stopped");
    const stopped = counts.of("renewal.stopped", { start });
    const dollars = (Math.round(now.monthlyDollars * 100) - since("renewal.cents")) / 100;
    const started = counts.of("renewal.started", { start });
    return [start, dollars, renewing, started, stopped, share(stopped, renewing + stopped)];
  });
  return {
    id: "recurring",
    title: "Recurring revenue and churn",
    about: `Subscriptions set to renew at the end of that ${periods.by}. Churn is the share that stopped, of all that were renewing in it. Passes do not renew.`,
    columns: [
      periods.column,
      ["Monthly value", "dollars"],
      ["Renewing", "count"],
      ["Started", "count"],
      ["Stopped", "count"],
      ["Churn", "percent"],
    ],
    rows,
    chart: { shape: "over time", columns: [1] },
  };
}

/** Revenue, refunds, and spend against revenue. */
export async function moneyFigures(ctx: Context, periods: Periods): Promise<Figures[]> {
  const { by, starts, column } = periods;
  const counts = await readTallies(ctx, periods, ["revenue", "takenBack", "spend"]);
  type Part = Parameters<typeof counts.of>[1];
  const revenue = (part?: Part) => counts.of("revenue", part) / 100;
  const spend = (part?: Part) => counts.of("spend", part);
  const margin = (part?: Part) => [
    revenue(part),
    spend(part),
    revenue(part) - spend(part),
    share(spend(part), revenue(part)),
  ];
  const payers = PAYERS.filter(({ label }) => label !== "unknown" || spend({ label }) || revenue({ label }));
  const providers = [...new Set(counts.rowsOf("spend").map(({ detail }) => detail))].sort();

  return [
    totalled({
      id: "revenue",
      title: "Revenue and refunds",
      about: `Before fees, by the ${by} of payment. What is refunded or disputed leaves that ${by}'s revenue. A partly refunded payment counts in full.`,
      columns: [
        column,
        ["Revenue", "dollars"],
        ["Spend", "dollars"],
        ["Refunded", "dollars"],
        ["Disputed", "dollars"],
      ],
      rows: starts.map((start) => [
        start,
        revenue({ start }),
        spend({ start }),
        ...["refunded", "disputed"].map((detail) => counts.of("takenBack", { start, detail }) / 100),
      ]),
      chart: { shape: "over time", columns: [1, 2] },
    }),
    {
      id: "plans",
      title: "Spend against revenue, by plan",
      about:
        "Spend is an estimate, set against the plan that the user had at the time. Unpaid includes previews.",
      columns: [
        ["Plan", "text"],
        ["Revenue", "dollars"],
        ["Spend", "dollars"],
        ["Left", "dollars"],
        ["Spent", "percent"],
      ],
      rows: payers.map(({ label, name }) => [name, ...margin({ label })]),
      total: ["All", ...margin()],
      chart: { shape: "by row", columns: [1, 2] },
    },
    totalled({
      id: "plans-over-time",
      title: `Each plan, by ${by}`,
      about: "The same revenue and spend, as they came.",
      columns: [
        column,
        ...payers.flatMap(({ label, name }): Figures["columns"] => [
          ...(label === "unpaid" ? [] : ([[`${name} revenue`, "dollars"]] as Figures["columns"])),
          [`${name} spend`, "dollars"],
        ]),
      ],
      rows: starts.map((start) => [
        start,
        ...payers.flatMap(({ label }) => [
          ...(label === "unpaid" ? [] : [revenue({ start, label })]),
          spend({ start, label }),
        ]),
      ]),
    }),
    totalled({
      id: "providers",
      title: "Spend by provider",
      about: "Estimated from the PRICE_ settings. Embedded models cost nothing.",
      columns: [
        ["Provider", "text"],
        ["Spend", "dollars"],
        ...payers.map(({ name }): [string, "dollars"] => [name, "dollars"]),
      ],
      rows: providers.map((detail) => [
        detail,
        spend({ detail }),
        ...payers.map(({ label }) => spend({ detail, label })),
      ]),
      chart: { shape: "by row", columns: [1] },
    }),
  ];
}
