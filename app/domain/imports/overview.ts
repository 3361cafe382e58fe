import type { User } from "../accounts/user";
import { companionOf } from "../companions/companion";
import { STORY_FIELDS } from "../companions/options";
import type { Context } from "../context";
import { dayLabel } from "../messages/local-time";
import { profileProblem } from "../safety/content";
import { instantOf } from "./dates";
import { type Import, summaryOf } from "./parts";
import type { ImportView, Moment } from "./view";

const MOST_SHOWN = 50;

function viewOf(row: Import, { timeZone }: User, married: boolean): ImportView {
  const { profile, referring: _, ...summary } = summaryOf(row);
  const { first, last, doubtfulDate, dayFirst, zone = timeZone } = summary;
  const dayOf = (moment: Moment, order = dayFirst) =>
    dayLabel(new Date(instantOf(moment, zone, order)), zone);
  const isPreview = row.state === "preview";
  const days =
    first && last && !(isPreview && doubtfulDate) ? new Set([dayOf(first), dayOf(last)]) : undefined;
  const texts = isPreview ? STORY_FIELDS.map((name) => profile?.fields[name] ?? "") : [];
  return {
    ...summary,
    id: row.id,
    state: row.state === "running" && !married ? "waiting" : (row.state as ImportView["state"]),
    day: dayLabel(row.createdAt, timeZone),
    span: days && [...days].join(" to "),
    readings: doubtfulDate && [dayOf(doubtfulDate, false), dayOf(doubtfulDate, true)],
    profile: profile?.fields,
    profileProblem: texts.map((text) => profileProblem(text)).find(Boolean),
  };
}

/** Newest first. */
export async function importsOf(ctx: Context, user: User) {
  const companion = await companionOf(ctx, user.id);
  const rows = await ctx.db.import.findMany({
    where: { userId: user.id, state: { in: ["preview", "running", "done", "undoing"] } },
    orderBy: { id: "desc" },
    take: MOST_SHOWN,
  });
  return { name: companion?.name, imports: rows.map((row) => viewOf(row, user, companion !== null)) };
}
