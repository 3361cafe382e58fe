import { HOUR } from "~/platform/clock";
import type { ChatTurn } from "~/services/chat/chat-model";
import { withoutTemplateMarkup } from "~/services/chat/template-markup";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { withoutActions } from "../messages/formatting/actions";
import { isReplacedBy } from "../messages/history";
import { dayLabel, timeLabels } from "../messages/local-time";
import { isImported } from "../messages/store/merge";
import { type Message, type MessageWithMedia, readWithMedia } from "../messages/store/read";
import { turnTokens } from "./fit-prompt";

export type PastMessage = MessageWithMedia;

export const GAP_BETWEEN_SITTINGS = 3 * HOUR;
const MESSAGES_A_READ = { small: 40, large: 400 };
const SMALL_MODEL_MESSAGES = { least: 10, most: 19 };
/** When the history outgrows its budget, its start jumps to leave this share, and then stays put again. */
const SHARE_AFTER_A_JUMP = 0.75;

export const photoOf = ({ media }: PastMessage) => media.find(({ kind }) => kind === "photo")?.id;

export function asTurn(message: PastMessage): ChatTurn {
  const { sender, content } = message;
  // A model copies what it sees itself do, and older messages may hold its thoughts.
  if (sender !== "user") return { role: "assistant", text: withoutTemplateMarkup(content) };
  return { role: "user", text: photoOf(message) ? `(sends a photo) ${content}`.trim() : content };
}

/** Newest first, and only as far back as they are asked for. */
async function* goingBack({ db, services }: Context, companionId: string, reply: Message | undefined) {
  const limit = MESSAGES_A_READ[services.chat.small ? "small" : "large"];
  const filter = { sender: "couple", status: "sent", remembered: true, newestFirst: true, limit } as const;
  for (let before = reply?.id; ; ) {
    const page = await readWithMedia(db, companionId, { ...filter, before });
    yield* page.filter((message) => !isReplacedBy(reply, message));
    if (page.length < limit) return;
    before = page.at(-1)?.id;
  }
}

/**
 * What he has yet to answer, and before that as much as `tokens` allows, oldest first. The start stays
 * where it was for as long as it can, so that a model or a provider can reuse what it has already read.
 */
export async function recentHistory(ctx: Context, { companion }: Couple, tokens: number, reply?: Message) {
  const { small } = ctx.services.chat;
  const unanswered: PastMessage[] = [];
  const history: PastMessage[] = [];
  let spent = 0;
  let enough: number | undefined;
  for await (const message of goingBack(ctx, companion.id, reply)) {
    // An imported chat can end on the user's words, which were said long ago and to someone else.
    const waits = message.sender === "user" && (!isImported(message) || message.id === reply?.answersId);
    if (history.length === 0 && waits && reply?.kind !== "checkIn") {
      unanswered.push(message);
      continue;
    }
    if (enough !== undefined && message.id < companion.historyFromId) break;
    spent += turnTokens({ text: message.content });
    if (history.length > 0 && (spent > tokens || (small && history.length === SMALL_MODEL_MESSAGES.most))) {
      history.length = enough ?? history.length;
      break;
    }
    history.push(message);
    if (spent >= tokens * SHARE_AFTER_A_JUMP || (small && history.length === SMALL_MODEL_MESSAGES.least)) {
      enough ??= history.length;
    }
  }
  return { history: history.reverse(), unanswered: unanswered.reverse() };
}

function gapLabel(milliseconds: number): string {
  const hours = Math.round(milliseconds / HOUR);
  return hours < 48 ? `${hours} hours later` : `${Math.round(hours / 24)} days later`;
}

/** A capable model is told when each sitting began. A small one would copy the notes, and its own *actions*. */
export function historyTurns(
  { services, clock }: Context,
  { user }: Couple,
  history: PastMessage[],
): ChatTurn[] {
  const labels = timeLabels(user.timeZone, clock.now());
  return history.flatMap((message, at) => {
    const turn = asTurn(message);
    if (services.chat.small) {
      return turn.role === "user" ? turn : { ...turn, text: withoutActions(turn.text) || turn.text };
    }
    const { createdAt } = message;
    const gap = +createdAt - +(history[at - 1]?.createdAt ?? 0);
    if (gap < GAP_BETWEEN_SITTINGS) return turn;
    const when = `${dayLabel(createdAt, user.timeZone, true)}, ${labels.time(+createdAt)}`;
    return [{ role: "user", text: `(${when}${at > 0 ? `, ${gapLabel(gap)}` : ""})` }, turn];
  });
}
