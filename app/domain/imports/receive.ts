import { DAY, later } from "~/platform/clock";
import { requireUnlocked } from "../accounts/lock";
import type { User } from "../accounts/user";
import { companionOf } from "../companions/companion";
import type { Context } from "../context";
import { readFile } from "./formats/recognise";
import { MEGABYTE, type Source, tooLarge, unreadable } from "./formats/text";
import { Known } from "./known";
import { summaryOf } from "./parts";
import { blankSummary, Stage, superseded } from "./stage";
import { dropImports } from "./undo";
import { IMPORT_LIMITS } from "./view";

const PREVIEW_LIFE = DAY;

/** A name that says whose it is settles it, and of two speakers the other follows. */
function guessRoles(stage: Stage): void {
  const { speakers } = stage.summary;
  for (const speaker of speakers) speaker.role ??= stage.roleOf(speaker.name);
  const [unclear, ...others] = speakers.filter(({ role }) => !role);
  const clear = speakers.find(({ role }) => role);
  if (speakers.length === 2 && unclear && others.length === 0)
    unclear.role = clear?.role === "user" ? "husband" : "user";
}

/** Reads a file into a preview, in place of any earlier preview. Nothing shows in the chat yet. */
export async function receiveFile(ctx: Context, user: User, source: Source): Promise<void> {
  const { db } = ctx;
  const userId = user.id;
  requireUnlocked(ctx.settings, user);
  await ctx.rates.take("import", userId);
  const earlier = await db.import.findMany({ where: { userId, state: { in: ["running", "done"] } } });
  const bytes = earlier.reduce((sum, row) => sum + summaryOf(row).bytes, source.byteLength);
  if (bytes > IMPORT_LIMITS.totalMegabytes * MEGABYTE) {
    const limit = IMPORT_LIMITS.totalMegabytes.toLocaleString("en-US");
    throw tooLarge(`Your imports can come to ${limit} MB in all. Please undo an earlier one first.`);
  }

  const summary = blankSummary(source.byteLength);
  const now = ctx.clock.now();
  const { id } = await db.$transaction(async (tx) => {
    await dropImports(tx, { userId, state: { in: ["reading", "preview"] } });
    const dates = { createdAt: now, expiresAt: later(now, PREVIEW_LIFE) };
    return tx.import.create({
      data: { userId, state: "reading", summary: JSON.stringify(summary), ...dates },
    });
  });
  try {
    const companion = await companionOf(ctx, userId);
    const stage = new Stage(ctx, id, user, companion, await Known.read(db, userId, companion?.id), summary);
    summary.format = await readFile(source, stage);
    if (!summary.profile && summary.speakers.length === 0)
      throw unreadable("That chat has no messages in it.");
    await stage.finish();
    guessRoles(stage);
    if (summary.dayFirst !== undefined) summary.doubtfulDate = undefined;
    const data = { state: "preview", summary: JSON.stringify(summary) } as const;
    if ((await db.import.updateMany({ where: { id, state: "reading" }, data })).count === 0)
      throw superseded();
  } catch (error) {
    await db.$transaction((tx) => dropImports(tx, { id }));
    throw error;
  }
}
