import type { Context } from "../context";
import { formatted } from "./formatting/formatted";
import { usersText } from "./formatting/users-text";
import { timeLabels } from "./local-time";
import { quotesOf } from "./quotes";
import { type Message, type MessageWithMedia, readWithMedia } from "./store/read";
import type { MessageView } from "./view";

export const PAGE_SIZE = 50;
const REPLIES_WITH_QUOTES = 2;

/** The newest page, the one before a message, or the one with a message in its middle. */
export type Place = { before?: number; around?: number };

interface Reader {
  companionId: string;
  timeZone: string | null;
}

/** A regenerated reply is kept until the new one is written, in case that fails. */
export function isReplacedBy(reply: Message | undefined, { id, sender, answersId }: Message): boolean {
  return sender === "husband" && answersId !== null && answersId === reply?.answersId && id < reply.id;
}

function toView(message: MessageWithMedia, labels: ReturnType<typeof timeLabels>): MessageView {
  const { id, sender, content, kind, channel, status, key, media } = message;
  const at = message.createdAt.getTime();
  const words =
    sender === "system" ? { text: content } : (sender === "user" ? usersText : formatted)(content);
  const view: MessageView = { id, sender, ...words, time: labels.time(at), day: labels.day(at) };
  if (kind !== "chat") view.kind = kind;
  if (message.card) view.card = message.card;
  if (channel !== "web") view.channel = channel;
  if (status !== "sent") view.status = status;
  if (key && channel !== "sms") view.key = key.slice(0, key.lastIndexOf(":"));
  if (media.length > 0) view.media = media.map(({ type: _, ...shown }) => shown);
  if (message.versions > 1) view.version = [message.version, message.versions];
  if (message.edited) view.edited = true;
  if (message.quotes) view.quotes = [];
  return view;
}

export async function messagePage({ db, clock }: Context, reader: Reader, { before, around }: Place = {}) {
  const { companionId, timeZone } = reader;
  const half = PAGE_SIZE / 2;
  const newer =
    around === undefined ? [] : await readWithMedia(db, companionId, { after: around, limit: half + 1 });
  const room = PAGE_SIZE - Math.min(newer.length, half);
  const end = around === undefined ? before : around + 1;
  const older = await readWithMedia(db, companionId, { before: end, newestFirst: true, limit: room + 1 });

  const labels = timeLabels(timeZone, clock.now());
  const rows = [...older.slice(0, room).reverse(), ...newer.slice(0, half)];
  const pending = rows.find(({ status }) => status === "pending");
  const shown = rows.filter((row) => !isReplacedBy(pending, row));
  const messages = shown.map((row) => toView(row, labels));
  for (const reply of shown.filter(({ quotes }) => quotes).slice(-REPLIES_WITH_QUOTES)) {
    const quotes = await quotesOf(db, reply, timeZone);
    (messages[shown.indexOf(reply)] as MessageView).quotes = quotes.length > 0 ? quotes : undefined;
  }
  return {
    messages,
    newestAt: rows.at(-1)?.createdAt,
    hasOlder: older.length > room,
    hasNewer: before !== undefined || newer.length > half,
  };
}
