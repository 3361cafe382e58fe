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

/** A hosted model being down is no reason to take the site, with its referrals and settings, down too. */
export async function isHealthy(ctx: Context): Promise<boolean> {
  const { chat } = ctx.services;
  return (await databaseAnswers(ctx)) && (chat.provider !== "embedded" || (await chat.isReady()));
}

export const storageFull = () =>
  new Refusal("Our storage is full, so that was not saved. Please try again later.", "storage-full");

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && /SQLITE_FULL|ENOSPC|disk is full/.test(error.message);
}
