import { DAY, HOUR, later, MINUTE } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Phone, Text } from "~/platform/database/generated/client";
import type { Settings } from "~/platform/settings/settings";
import type { User } from "../accounts/user";
import type { TextWithMessage } from "./compose";
import { windowLeftMs } from "./hours";
import { isOptedOut } from "./opt-out";
import { announcePauseOnce, type Pause, pauseOf } from "./pause";

export type Hold = Pause["reason"] | "optedOut" | "off" | "late" | "unneeded";

export interface Outgoing {
  text: TextWithMessage;
  phone: Phone;
  user: User;
  unprompted: boolean;
}

/** The product's own texts are outside the quota, so they have a limit of their own. */
const MOST_FREE_TEXTS_A_DAY = 40;
const STALE_AFTER = 2 * HOUR;

/** A check-in, or news of a pause that comes in its place and so answers no text. */
export async function isUnprompted(tx: Queries, { kind, companionId, createdAt }: Text): Promise<boolean> {
  if (kind !== "pause") return kind === "checkIn";
  const since = later(createdAt, -STALE_AFTER);
  return !(await tx.text.count({ where: { companionId, kind: "incoming", createdAt: { gt: since } } }));
}

/** How long the text may still wait on its way. An unprompted one must arrive within the day's window. */
export function validForMs({ unprompted, user }: Outgoing, now: Date): number {
  return unprompted ? Math.min(HOUR, windowLeftMs(user.timeZone ?? "UTC", now)) : HOUR;
}

async function overFreeLimit(tx: Queries, { companionId }: Phone, now: Date): Promise<boolean> {
  const recent = await tx.text.count({
    where: {
      companionId,
      kind: { in: ["notice", "service"] },
      state: { not: "queued" },
      createdAt: { gt: later(now, -DAY) },
    },
  });
  return recent >= MOST_FREE_TEXTS_A_DAY;
}

/** Why a text must not go out after all. It is asked at the last moment, so a STOP also stops what is queued. */
export async function holdOn(
  tx: Queries,
  settings: Settings,
  outgoing: Outgoing,
  now: Date,
): Promise<Hold | undefined> {
  const { text, phone, user } = outgoing;
  const { kind, message } = text;
  if (!text.body && !message) return "unneeded";
  if (await isOptedOut(tx, phone.number)) return "optedOut";
  if (kind === "referral") return undefined;
  if ((kind === "notice" || kind === "service") && (await overFreeLimit(tx, phone, now))) return "unneeded";
  if (kind === "service") return undefined;
  if (!phone.enabled) return "off";
  if ((message ?? text).createdAt < later(now, -STALE_AFTER) || validForMs(outgoing, now) < MINUTE)
    return "late";
  if (kind === "pause") return undefined;

  const pause = await pauseOf(tx, settings, user, now);
  if (pause) await announcePauseOnce(tx, settings, phone, pause, now);
  // A discreet user reads his words in the chat, where the reminder stands beside them.
  return pause?.reason ?? (phone.discreet && message?.kind === "aiNotice" ? "unneeded" : undefined);
}
