import type { Context } from "../../context";
import { addDays, utcDay } from "../../days";
import { keyTrouble } from "../../missing-key";
import { REPORT_REASONS } from "../../replies/report-reasons";
import { type Figures, screenful, shownOf, type View } from "./figures";
import type { Periods } from "./periods";

/** Each may need its own key, so reading more at once would keep everyone's chat waiting. */
const MOST_IN_A_FILE = 500;

const RATINGS = { good: "Rated good", bad: "Rated bad" };

const UNREADABLE = "[The key to this reply cannot be had just now.]";

/** One missing key must not close the page, so each is looked for before its text is read. */
async function sharedTexts(ctx: Context, ids: number[]): Promise<Map<number, string | null>> {
  const owners = await ctx.db.$rows<{ id: number; keyId: string | null }>(
    `SELECT Feedback.id, keyId FROM Feedback JOIN Companion ON Companion.id = companionId JOIN User ON User.id = userId
      WHERE Feedback.id IN (SELECT value FROM json_each(?)) AND shared IS NOT NULL`,
    JSON.stringify(ids),
  );
  const troubles = await Promise.all(owners.map((owner) => keyTrouble(ctx, owner)));
  const texts = new Map<number, string | null>(owners.map(({ id }) => [id, UNREADABLE]));
  const readable = { id: { in: owners.filter((_, at) => !troubles[at]).map(({ id }) => id) } };
  const rows = await ctx.db.feedback.findMany({ where: readable, select: { id: true, shared: true } });
  for (const { id, shared } of rows) texts.set(id, shared);
  return texts;
}

/** What users reported or shared. It shows nothing that leads to an account. */
export async function reportFigures(ctx: Context, { from, to }: Periods, view: View) {
  const rows = await ctx.db.feedback.findMany({
    where: {
      givenAt: { gte: new Date(from), lt: new Date(addDays(to, 1)) },
      OR: [{ reason: { not: null } }, { shared: { not: null } }],
    },
    select: {
      id: true,
      givenAt: true,
      rating: true,
      reason: true,
      model: true,
      promptVersion: true,
    },
    orderBy: { givenAt: "desc" },
    take: MOST_IN_A_FILE,
    ...screenful(view),
  });
  const { shown, more } = shownOf(rows, view);
  const texts = await sharedTexts(
    ctx,
    shown.map(({ id }) => id),
  );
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
    rows: shown.map(({ id, givenAt, rating, reason, model, promptVersion }) => [
      utcDay(givenAt),
      reason ? REPORT_REASONS[reason] : rating && RATINGS[rating],
      model && `${model}, prompt ${promptVersion}`,
      texts.get(id) ?? null,
    ]),
    look: "list",
  };
  return { figures, more };
}
