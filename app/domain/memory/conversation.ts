import { DateTime } from "luxon";
import type { Queries } from "~/platform/database/database";
import { zoneNamed } from "~/platform/time-zone";
import type { Services } from "~/services/services";
import { DEFAULT_NICKNAME } from "../companions/steering";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";
import type { Names } from "./recall/entry";

/** What recall needs, which is little enough for `memory-eval` to build without a server. */
export type MemoryContext = Pick<Context, "db" | "clock" | "log" | "recalls"> & {
  services: Pick<Services, "encoder">;
};

export interface Conversation {
  companionId: string;
  names: Names;
  zone: string;
}

/** Undefined after a divorce. */
export async function conversationOf(db: Queries, companionId: string): Promise<Conversation | undefined> {
  const [row] = await db.$rows<{ name: string; nickname: string | null; timeZone: string | null }>(
    "SELECT name, nickname, timeZone FROM Companion JOIN User ON User.id = userId WHERE Companion.id = ?",
    companionId,
  );
  if (!row) return undefined;
  const names = { user: row.nickname ?? DEFAULT_NICKNAME, husband: row.name };
  return { companionId, names, zone: row.timeZone ?? "UTC" };
}

/** Makes a job of work on one conversation. */
export function onConversation(
  work: (ctx: Context, conversation: Conversation, job: RunningJob) => Promise<unknown>,
) {
  return async (ctx: Context, job: RunningJob) => {
    const conversation = await conversationOf(ctx.db, job.subject);
    if (conversation) await work(ctx, conversation, job);
  };
}

export function localTime(at: Date, { zone }: Pick<Conversation, "zone">): DateTime {
  return DateTime.fromJSDate(at, { zone: zoneNamed(zone) }).setLocale("en-US");
}
