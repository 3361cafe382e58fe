import { openContext } from "~/cli/context";
import { jobsOf } from "~/domain/jobs";
import { sealExisting } from "~/domain/operations/sealing/seal-existing";
import { jsonLog } from "~/platform/log";
import { finished, SPARE_ROOM } from "~/platform/sealing/state";
import { markFinished } from "~/platform/sealing/sweep";
import { readSettings } from "~/platform/settings/settings";

/** Seals rows that were written in bulk. A server would otherwise do so while it is being measured. */
export async function sealFolder(env) {
  const { ctx, close } = await openContext(readSettings("local", env), { log: jsonLog(() => {}) });
  await ctx.db.secret.deleteMany({ where: { name: { startsWith: finished("") } } });
  await sealExisting(ctx, { subject: "begin", signal: new AbortController().signal }, 50_000);
  await ctx.db.job.deleteMany(jobsOf("messages.scrub"));
  await markFinished(ctx.db, SPARE_ROOM);
  await close();
}
