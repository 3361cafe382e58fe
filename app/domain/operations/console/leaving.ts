import { CANCEL_CHOICES, type CancelChoice } from "../../billing/cancel-choices";
import type { Context } from "../../context";
import { addDays, utcMonth } from "../../days";
import { NO_REASON } from "../../divorce/divorce";
import { type Sheet, screenful, shownOf, totalled, type View } from "./figures";

const ORDER = "They are in no order, so that none can be matched to an account by its time.";

/** Reasons are stored by month alone, so this page goes by months. */
export async function leavingSheet({ db, clock }: Context, view: View): Promise<Sheet> {
  const month = view.until.slice(0, 7);
  const listed = { orderBy: { id: "asc" }, ...screenful(view) } as const;
  const choices = await db.cancelReason.groupBy({ by: "choice", where: { month }, _count: true });
  const notes = shownOf(
    await db.cancelReason.findMany({ where: { month, note: { not: "" } }, ...listed }),
    view,
  );
  const given = { month, reason: { not: NO_REASON } };
  const reasons = shownOf(await db.divorceReason.findMany({ where: given, ...listed }), view);
  const withReason = await db.divorceReason.count({ where: given });
  const cancellations = totalled({
    id: "cancelling",
    title: "Why people cancel",
    about: "Asked after the cancellation, and optional.",
    columns: [
      ["Reason", "text"],
      ["Answers", "count"],
    ],
    rows: Object.entries(CANCEL_CHOICES).map(([choice, label]) => [
      label,
      choices.find((row) => row.choice === choice)?._count ?? 0,
    ]),
    chart: { shape: "by row", columns: [1] },
  });

  return {
    span: {
      title: new Date(month).toLocaleDateString("en-US", { month: "long", year: "numeric", timeZone: "UTC" }),
      earlier: addDays(`${month}-01`, -1),
      later: month < utcMonth(clock.now()) ? addDays(`${month}-01`, 31) : undefined,
      byPeriod: false,
    },
    headlines: [
      {
        title: "Divorces",
        value: await db.divorceReason.count({ where: { month } }),
        unit: "count",
        note: `${withReason.toLocaleString("en-US")} with a reason`,
      },
      { title: "Reasons for cancelling", value: cancellations.total?.[1] ?? 0, unit: "count" },
    ],
    tables: [
      cancellations,
      {
        id: "cancelling-notes",
        title: "What they wrote on cancelling",
        about: ORDER,
        columns: [
          ["Reason", "text"],
          ["Note", "words"],
        ],
        rows: notes.shown.map(({ choice, note }) => [CANCEL_CHOICES[choice as CancelChoice], note]),
        look: "list",
      },
      {
        id: "divorces",
        title: "Reasons for divorce",
        about: ORDER,
        columns: [["Reason", "words"]],
        rows: reasons.shown.map(({ reason }) => [reason]),
        look: "list",
      },
    ],
    more: notes.more || reasons.more,
  };
}
