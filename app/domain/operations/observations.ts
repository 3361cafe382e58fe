import { connectBucket } from "~/platform/media/s3";
import type { Context } from "../context";
import type { Finding } from "./doctor/finding";
import { examineSealing } from "./doctor/sealing";
import { examineChoices, examineServices } from "./doctor/services";
import { examineStorage } from "./doctor/storage";

/** What jobs find out for the console's health page, which must not wait for a provider. */
interface Observations {
  checkUp: Finding[];
  /** The name of the newest daily backup. */
  backup: string;
}

export async function observed<Name extends keyof Observations>({ db }: Context, name: Name) {
  const row = await db.observation.findUnique({ where: { name } });
  return row && { at: row.at, result: JSON.parse(row.result) as Observations[Name] };
}

async function observe<Name extends keyof Observations>(
  ctx: Context,
  name: Name,
  result: Observations[Name],
) {
  const data = { result: JSON.stringify(result), at: ctx.clock.now() };
  await ctx.db.observation.upsert({ where: { name }, create: { name, ...data }, update: data });
}

/** What `dearly doctor` checks, with the models and providers that the server already has open. */
export async function checkUp(ctx: Context): Promise<void> {
  const { settings, services, clock } = ctx;
  await observe(ctx, "checkUp", [
    examineChoices(settings, services),
    ...(await examineStorage(settings, clock.now())),
    ...(await examineSealing(settings, clock.now())),
    ...(await examineServices(settings, services)),
  ]);
}

export async function noteNewestBackup(ctx: Context): Promise<void> {
  const newest = (await connectBucket(ctx.settings, "backups")?.list())?.at(-1);
  if (newest && newest !== (await observed(ctx, "backup"))?.result) await observe(ctx, "backup", newest);
}
