import type { Context } from "../../context";
import { addDays, utcDay } from "../../days";
import { REPORT_REASONS } from "../../replies/report-reasons";
import { type Figures, screenful, shownOf, type View } from "./figures";
import type { Periods } from "./periods";

/** Each may need its own key, so reading more at once would keep everyone's chat waiting. */
const MOST_IN_A_FILE = 500;

const RATINGS = { good: "Rated good", bad: "Rated bad" };

/** What users reported or shared. It selects nothing that leads to an account. */
export async function reportFigures({ db }: Context, { from, to }: Periods, view: View) {
  const rows = await db.feedback.findMany({
    where: {
      givenAt: { gte: new Date(from), lt: new Date(addDays(to, 1)) },
      OR: [{ reason: { not: null } }, { shared: { not: null } }],
    },
    select: {
      id: true,
      givenAt: true,
      rating: true,
      reason: true,
      shared: true,
      model: true,
      promptVersion: true,
    },
    orderBy: { givenAt: "desc" },
    take: MOST_IN_A_FILE,
    ...screenful(view),
  });
  const { shown, more } = shownOf(rows, view);
  const figures: Figures = {
    id: "reports",
    title: "Reports",
    about: `Newest first. A reply is shown only if the user chose to share it, and goes when they delete it or divorce. The file has the last ${MOST_IN_A_FILE}.`,
    columns: [
      ["Day", "text"],
      ["Reason", "text"],
      ["Model", "text"],
      ["Shared reply", "words"],
    ],
    rows: shown.map(({ givenAt, rating, reason, shared, model, promptVersion }) => [
      utcDay(givenAt),
      reason ? REPORT_REASONS[reason] : rating && RATINGS[rating],
      model && `${model}, prompt ${promptVersion}`,
      shared,
    ]),
    look: "list",
  };
  return { figures, more };
}
