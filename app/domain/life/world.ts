import type { Queries } from "~/platform/database/database";
import { read } from "~/services/reader/reader";
import { requireUnlocked } from "../accounts/lock";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { jobsOf } from "../jobs";
import { characterCount, TEXT_LIMITS, tooLong } from "../limits";
import { Refusal } from "../refusal";
import { judgeContent, profileProblem } from "../safety/content";
import { withCare } from "../safety/own-words";
import { scrubSoon } from "../scrub";
import { tidy } from "../text";
import { queueLife } from "./days";

async function replaceWorld(tx: Queries, companionId: string, world: string | null): Promise<void> {
  await tx.companion.updateMany({ where: { id: companionId }, data: { world } });
  // What was written ahead came from the old world. A new world takes the old one's days too.
  await tx.lifeDay.deleteMany({ where: { companionId, day: world === null ? undefined : null } });
  await queueLife(tx, companionId);
  await scrubSoon(tx);
}

export function editWorld(ctx: Context, { user, companion }: Couple, typed: string): Promise<string> {
  const world = tidy(typed);
  return withCare(ctx, user, { asHim: world }, async () => {
    requireUnlocked(ctx.settings, user);
    if (!world) throw Refusal.of("world", "Please write something about his world");
    if (characterCount(world) > TEXT_LIMITS.world)
      throw Refusal.of("world", tooLong("His world", TEXT_LIMITS.world));
    const { scores } = await read(ctx.services.encoder, world, ["sexual"]);
    const explicit =
      judgeContent(world, scores).explicit && "His world also goes into texts, so it cannot be explicit.";
    const problem = profileProblem(world, scores) || explicit;
    if (problem) throw Refusal.of("world", problem);
    await ctx.rates.take("generation", user.id);
    if (world !== companion.world) await ctx.db.$transaction((tx) => replaceWorld(tx, companion.id, world));
    return "His world is saved.";
  });
}

export async function rewriteWorld(ctx: Context, { user, companion }: Couple): Promise<void> {
  requireUnlocked(ctx.settings, user);
  await ctx.rates.take("generation", user.id);
  await ctx.db.$transaction((tx) => replaceWorld(tx, companion.id, null));
}

export async function isBeingWritten(db: Queries, companionId: string): Promise<boolean> {
  return (await db.job.count(jobsOf("life.write", { subject: companionId }))) > 0;
}

export async function dropDay({ db }: Context, { companion }: Couple, id: number): Promise<void> {
  await db.$transaction(async (tx) => {
    if ((await tx.lifeDay.deleteMany({ where: { id, companionId: companion.id } })).count)
      await scrubSoon(tx);
  });
}
