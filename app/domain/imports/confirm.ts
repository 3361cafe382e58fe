import { DAY, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { requireUnlocked } from "../accounts/lock";
import type { User } from "../accounts/user";
import { companionOf } from "../companions/companion";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { fillForm } from "./fill-form";
import { queueWork, summaryOf } from "./parts";
import { idsNeeded } from "./place-messages";
import { dropImports } from "./undo";
import { ROLES, type Role, type Summary } from "./view";

/** How long a history waits for him to be created. */
export const WAIT_FOR_HIM = 7 * DAY;

export interface Answers {
  /** By the speaker's place. */
  roles: (string | undefined)[];
  dateOrder?: string;
  timeZone?: string;
}

function takeAnswers(summary: Summary, { roles, dateOrder, timeZone }: Answers, user: User): void {
  const problems: Record<string, string> = {};
  const speaking = summary.speakers.filter(({ count }) => count > 0);
  for (const [place, speaker] of summary.speakers.entries()) {
    const role = roles[place] ?? "";
    if (Object.hasOwn(ROLES, role)) speaker.role = role as Role;
    else if (!speaker.role && speaker.count > 0)
      problems[`speaker${place}`] = `Please say who ${speaker.name} is`;
  }
  if (summary.doubtfulDate) {
    if (dateOrder === "day" || dateOrder === "month") summary.dayFirst = dateOrder === "day";
    else problems.dateOrder = "Please say which way the dates are written";
  }
  const [problem] = Object.values(problems);
  if (problem) throw new Refusal(problem, "invalid", problems);
  const hasBoth = ["user", "husband"].every((side) => speaking.some(({ role }) => role === side));
  if (summary.format === "transcript" && speaking.length > 1 && !hasBoth) {
    throw new Refusal("Please choose “Me” for one speaker and “Him” for another.");
  }
  summary.zone = user.timeZone ?? timeZone;
}

/** Starts a previewed import, and says where the user goes on. A second press does nothing. */
export async function confirmImport(ctx: Context, user: User, id: number | undefined, answers: Answers) {
  const { db } = ctx;
  const userId = user.id;
  requireUnlocked(ctx.settings, user);
  const row = await db.import.findFirst({ where: { id, userId }, orderBy: { id: "desc" } });
  if (!row || row.state === "dropping") {
    throw new Refusal("That preview has expired, or was replaced. Please choose the file again.", "missing");
  }
  if (row.state !== "preview") return "progress";
  const summary = summaryOf(row);
  takeAnswers(summary, answers, user);
  const companion = await companionOf(ctx, userId);
  summary.single = !companion;
  await ctx.rates.take("importedMessages", userId, await idsNeeded(db, companion?.id ?? "", row, summary));

  const expiresAt = summary.single ? later(ctx.clock.now(), WAIT_FOR_HIM) : null;
  // The record outlives any Delete or Forget, so it keeps none of the file's words.
  const speakers = summary.speakers.map((speaker) => ({ ...speaker, sample: "" }));
  const record = JSON.stringify({ ...summary, speakers, profile: undefined });
  const data = { state: "running", summary: record, expiresAt } as const;
  const started = await db.$transaction(async (tx) => {
    const { count } = await tx.import.updateMany({ where: { id: row.id, state: "preview" }, data });
    if (count) await queueWork(tx, userId);
    return count;
  });
  if (!started) return "progress";

  const next = await fillForm(ctx, user, row.id, summary);
  const hasHistory = summary.profile?.hasWorld || Object.values(summary.found).some((count) => count > 0);
  await db.$transaction((tx) => (hasHistory ? queueWork(tx, userId) : dropImports(tx, { id: row.id })));
  return next;
}

/** Call it once he has been created. */
export async function resumeImports(db: Queries, userId: string): Promise<void> {
  if (await db.import.count({ where: { userId, state: "running" } })) await queueWork(db, userId);
}
