import { DateTime } from "luxon";
import type { Queries } from "~/platform/database/database";
import { zoneNamed } from "~/platform/time-zone";
import type { Services } from "~/services/services";
import { type Couple, coupleOf } from "../companions/couple";
import { DEFAULT_NICKNAME } from "../companions/steering";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";
import type { Names } from "./recall/entry";

/** What recall needs, which is little enough for `memory-eval` to build without a server. */
export type MemoryContext = Pick<Context, "db" | "clock" | "log" | "recalls"> & {
  services: Pick<Services, "encoder">;
  indexPages?: Context["indexPages"];
};

export interface Conversation {
  companionId: string;
  names: Names;
  zone: string;
}

export function conversationFor({ user, companion }: Couple): Conversation {
  const names = { user: user.nickname ?? DEFAULT_NICKNAME, husband: companion.name };
  return { companionId: companion.id, names, zone: user.timeZone ?? "UTC" };
}

/** Undefined after a divorce. */
export async function conversationOf(db: Queries, companionId: string): Promise<Conversation | undefined> {
  const couple = await coupleOf(db, companionId);
  return couple && conversationFor(couple);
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
