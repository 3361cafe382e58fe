import { COHORT_AGES } from "../../accounts/progress";
import type { Context } from "../../context";
import { type Figures, share, sum, totalled } from "./figures";
import { hasBegun, type Periods, readTallies } from "./periods";

const STEPS = ["signedUp", "married", "previewed", "paid", "converted"] as const;

/** The funnel, active users and retention. */
export async function audienceFigures(ctx: Context, periods: Periods): Promise<Figures[]> {
  const { by, starts, column } = periods;
  const counts = await readTallies(ctx, periods, [...STEPS, `active.${by}`, `retained.${by}`]);
  const size = (start: string) => counts.of("signedUp", { start });
  const ages = COHORT_AGES[by];

  function retained(cohorts: string[], age: number) {
    const oldEnough = cohorts.filter((start) => hasBegun(periods, start, age));
    const active = oldEnough.map((start) => counts.of(`retained.${by}`, { start, label: String(age) }));
    return share(sum(active), sum(oldEnough.map(size)));
  }
  const retention = (cohorts: string[]) => [
    sum(cohorts.map(size)),
    ...ages.map((age) => retained(cohorts, age)),
  ];

  return [
    totalled({
      id: "funnel",
      title: "From signup to payment",
      about: `Of those who signed up that ${by}, how many have taken each step since. A preview can be skipped.`,
      columns: [
        column,
        ["Signed up", "count"],
        ["Made a husband", "count"],
        ["Previewed", "count"],
        ["Paid", "count"],
        ["Paid after a preview", "count"],
      ],
      rows: starts.map((start) => [start, ...STEPS.map((step) => counts.of(step, { start }))]),
      chart: { shape: "funnel", columns: [1, 2, 3, 4] },
    }),
    {
      id: "active",
      title: "Active users",
      about: `Accounts that sent him a message that ${by}, by any channel.`,
      columns: [column, ["Active users", "count"]],
      rows: starts.map((start) => [start, counts.of(`active.${by}`, { start })]),
      chart: { shape: "over time", columns: [1] },
    },
    {
      id: "retention",
      title: "Retention",
      about: `The share of each ${by}'s signups who sent a message so many ${by}s later. The latest ${by} is not over.`,
      columns: [
        column,
        ["Signed up", "count"],
        ...ages.map((age): [string, "percent"] => [`${by === "day" ? "Day" : "Week"} ${age}`, "percent"]),
      ],
      rows: starts.map((start) => [start, ...retention([start])]),
      total: ["All", ...retention(starts)],
      chart: { shape: "of totals", columns: ages.map((_, at) => at + 2) },
      look: "shaded",
    },
  ];
}
