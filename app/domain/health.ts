import { randomUUID } from "node:crypto";
import { SECOND } from "~/platform/clock";
import { NoRoom } from "~/platform/disk-space";
import type { Context } from "./context";
import { Refusal } from "./refusal";

export async function requireDatabase({ db }: Context): Promise<void> {
  await db.$queryRaw`SELECT name FROM Secret LIMIT 1`;
}

export function databaseAnswers(ctx: Context): Promise<boolean> {
  return requireDatabase(ctx).then(
    () => true,
    () => false,
  );
}

/** Writes that we hold back for LiteFS's sake do not count: the site can still be read, and the operator is alerted. */
async function takesWrites({ db, log }: Context): Promise<boolean> {
  try {
    await db.$executeRaw`INSERT OR REPLACE INTO Secret (name, value) VALUES ('health', ${randomUUID()})`;
    return true;
  } catch (error) {
    log.error("health.write", error);
    return error instanceof NoRoom;
  }
}

/** A hosted model being down is no reason to take the site, with its referrals and settings, down too. */
export function healthCheck(ctx: Context): () => Promise<boolean> {
  const { chat } = ctx.services;
  let probe: { until: number; passed: Promise<boolean> } | undefined;
  return async () => {
    // Anyone can ask, so a write that works is not repeated for each of them.
    if (!probe || probe.until < performance.now())
      probe = { until: performance.now() + SECOND, passed: takesWrites(ctx) };
    const writes = await probe.passed;
    if (!writes) probe = undefined;
    const databaseWorks = writes && (await databaseAnswers(ctx));
    return databaseWorks && (chat.provider !== "embedded" || (await chat.isReady()));
  };
}

export const storageFull = () =>
  new Refusal("Our storage is full, so that was not saved. Please try again later.", "storage-full");

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && /SQLITE_FULL|ENOSPC|disk is full/.test(error.message);
}
