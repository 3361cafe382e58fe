import type { TextState } from "~/platform/database/generated/client";
import type { SmsFault } from "~/services/sms/sms";
import type { User } from "../accounts/user";
import { balanceOf } from "../billing/ledger";
import type { Context } from "../context";
import { unformatted } from "../messages/formatting/actions";
import { timeLabels } from "../messages/local-time";
import { excerpt } from "../text";
import type { Hold } from "./clearance";
import type { TextWithMessage } from "./compose";
import { formatNumber } from "./number";
import { isOptedOut } from "./opt-out";
import { withMessages } from "./outbox";
import { pauseOf, renewalDay } from "./pause";
import type { TextingOverview, TextView } from "./view";

const LOG_LENGTH = 50;
const LONGEST_SHOWN = 300;

const STATES: Record<TextState, string> = {
  waiting: "Received",
  received: "Received",
  queued: "Sending",
  sending: "Sending",
  unknown: "Not confirmed",
  sent: "Sent",
  delivered: "Delivered",
  failed: "Not delivered",
  held: "Not sent",
};

const CAUSES: Record<SmsFault | Hold, string> = {
  optedOut: "your number sent STOP",
  badNumber: "the number cannot get texts",
  filtered: "your carrier blocked it",
  unreachable: "your phone could not be reached",
  provider: "the text service failed",
  locked: "the account is locked",
  plan: "your plan had no SMS",
  quota: "your texts were used up",
  off: "SMS was off",
  late: "it would have come too late",
  unneeded: "the message was deleted",
};

function wordsOf({ kind, body, message, hasMedia }: TextWithMessage): string {
  if (kind === "code") return "Your verification code";
  if (body === "") return hasMedia ? "(an attachment)" : "(an empty text)";
  const words = message?.sender === "husband" ? unformatted(message.content) : message?.content;
  return excerpt(body ?? words ?? "(deleted from the chat)", LONGEST_SHOWN);
}

function toView(text: TextWithMessage, labels: ReturnType<typeof timeLabels>): TextView {
  const { id, kind, state, fault } = text;
  const at = text.createdAt.getTime();
  return {
    id,
    from: kind === "incoming" ? "user" : kind === "reply" || kind === "checkIn" ? "husband" : "system",
    words: wordsOf(text),
    when: `${labels.day(at)}, ${labels.time(at)}`,
    state: fault ? `${STATES[state]}: ${CAUSES[fault as keyof typeof CAUSES]}` : STATES[state],
    troubled: state === "failed" || state === "held",
  };
}

/** Undefined when the operator has not set SMS up. */
export async function textingOverview(ctx: Context, user: User): Promise<TextingOverview | undefined> {
  const { db, settings, services } = ctx;
  if (!services.sms) return undefined;
  const now = ctx.clock.now();
  const companion = await db.companion.findUnique({
    where: { userId: user.id },
    select: {
      phone: true,
      phoneCode: true,
      texts: { orderBy: { id: "desc" }, take: LOG_LENGTH },
    },
  });
  const phone = companion?.phone ?? undefined;
  const code = companion?.phoneCode;
  const balance = await balanceOf(db, user, "texts", now);
  const labels = timeLabels(user.timeZone, now);
  return {
    productNumber: formatNumber(services.sms.number),
    phone: phone && {
      number: formatNumber(phone.number),
      state: (await isOptedOut(db, phone.number)) ? "stopped" : phone.enabled ? "on" : "off",
      discreet: phone.discreet,
    },
    awaitingCode: code && code.expiresAt > now ? formatNumber(code.number) : undefined,
    allowance: balance && {
      left: balance.left,
      per: balance.quota.per,
      amount: balance.quota.amount,
      fairUse: balance.quota.fairUse ?? false,
      renews: renewalDay(user, balance.windowEndsAt),
    },
    pause: phone && (await pauseOf(db, settings, user, now))?.explanation,
    texts: (await withMessages(db, companion?.texts ?? [])).map((text) => toView(text, labels)),
  };
}
