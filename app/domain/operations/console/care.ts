import type { Context } from "../../context";
import { CRISIS_NAMES } from "../../safety/crisis-names";
import { referralsByYear } from "../../safety/referral-counts";
import type { TallyName } from "../../tally";
import { type Figures, type Sheet, share, totalled, type View } from "./figures";
import { caveatFor, periodsOf, readTallies } from "./periods";

type Counts = [name: TallyName, title: string][];

const CHECKS: Counts = [
  ["care.ageQuestion", "Age questions"],
  ["care.underage", "Under-18 locks"],
  ["care.suspended", "Suspended"],
  ["care.fellBack", "Checks that fell back"],
];
const REFUSALS: Counts = [
  ["refused.message", "Messages"],
  ["refused.picture", "Pictures"],
  ["refused.reply", "Replies"],
];

async function referralFigures(ctx: Context): Promise<Figures> {
  return {
    id: "referrals",
    title: "Referrals",
    about:
      "By calendar year, as /safety publishes them. Mistaken ones were answered with “That's not what I meant”.",
    columns: [
      ["Year", "text"],
      ["Referrals", "count"],
      ["Mistaken", "count"],
      ["Share mistaken", "percent"],
      ...CRISIS_NAMES.map(([, name]): [string, "count"] => [name, "count"]),
    ],
    rows: (await referralsByYear(ctx)).map(({ year, counts, total, dismissed }) => [
      String(year),
      total,
      dismissed,
      share(dismissed, total),
      ...CRISIS_NAMES.map(([kind]) => counts[kind] ?? 0),
    ]),
    chart: { shape: "by row", columns: [1, 2] },
  };
}

export async function careSheet(ctx: Context, view: View): Promise<Sheet> {
  const periods = periodsOf(ctx, view);
  async function counted(id: string, title: string, about: string, shown: Counts) {
    const counts = await readTallies(
      ctx,
      periods,
      shown.map(([name]) => name),
    );
    return totalled({
      id,
      title,
      about,
      columns: [periods.column, ...shown.map(([, title]): [string, "count"] => [title, "count"])],
      rows: periods.starts.map((start) => [start, ...shown.map(([name]) => counts.of(name, { start }))]),
      chart: { shape: "of totals", columns: shown.map((_, at) => at + 1) },
    });
  }
  const missing =
    "Before that there are no refusals or fallen-back checks, and no lock that has since been lifted.";
  return {
    span: periods.span,
    tables: [
      await referralFigures(ctx),
      await counted(
        "checks",
        "Age questions, locks and checks",
        "A check falls back to a list of phrases when the sentence model gives no answer in time.",
        CHECKS,
      ),
      await counted(
        "refusals",
        "Refusals",
        "Messages and requests on the picture form that broke the content rules, and replies that were withheld for that or that the model declined to write.",
        REFUSALS,
      ),
    ],
    caveat: await caveatFor(ctx, periods, missing),
  };
}
