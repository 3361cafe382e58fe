import type { Message } from "~/platform/database/generated/client";
import type { Context } from "../context";
import { formatted } from "./formatting/formatted";
import { usersText } from "./formatting/users-text";
import { timeLabels } from "./local-time";
import type { MediaView, MessageView } from "./view";

export const PAGE_SIZE = 50;

/** The newest page, the one before a message, or the one with a message in its middle. */
export type Place = { before?: number; around?: number };

interface Reader {
  companionId: string;
  timeZone: string | null;
}

type Row = Pick<Message, "id" | "sender" | "content" | "kind" | "channel" | "status" | "key"> & {
  at: number;
  /** JSON. */
  media: string | null;
};

// SQLite compiles a query afresh whenever a bare `LIMIT ?` is bound. The plus keeps `at` a number.
const pageQuery = (range: string) => `
  SELECT id, sender, content, kind, channel, status, key, +createdAt AS at, (
    SELECT json_group_array(json_patch('{}', json_object(
      'id', id, 'kind', kind, 'width', width, 'height', height, 'seconds', seconds
    ))) FROM Media WHERE messageId = Message.id HAVING count(*) > 0
  ) AS media
  FROM Message WHERE companionId = ? AND ${range} LIMIT ? + 0`;

const NEWER = pageQuery("id > ? ORDER BY id");
const OLDER = pageQuery("id < ? ORDER BY id DESC");

function toView(row: Row, labels: ReturnType<typeof timeLabels>): MessageView {
  const { id, sender, content, kind, channel, status, key, at, media } = row;
  const words =
    sender === "system" ? { text: content } : (sender === "user" ? usersText : formatted)(content);
  const view: MessageView = { id, sender, ...words, time: labels.time(at), day: labels.day(at) };
  if (kind !== "chat") view.kind = kind;
  if (channel !== "web") view.channel = channel;
  if (status !== "sent") view.status = status;
  if (key && channel !== "sms") view.key = key.slice(0, key.lastIndexOf(":"));
  if (media) view.media = JSON.parse(media) as MediaView[];
  return view;
}

export async function messagePage(ctx: Context, reader: Reader, { before, around }: Place = {}) {
  const read = (query: string, id: number, most: number) =>
    ctx.db.$rows<Row>(query, reader.companionId, id, most);
  const half = PAGE_SIZE / 2;
  const newer = around === undefined ? [] : await read(NEWER, around, half + 1);
  const room = PAGE_SIZE - Math.min(newer.length, half);
  const end = around === undefined ? (before ?? Number.MAX_SAFE_INTEGER) : around + 1;
  const older = (await read(OLDER, end, room + 1)).reverse();

  const labels = timeLabels(reader.timeZone, ctx.clock.now());
  const rows = [...older.slice(-room), ...newer.slice(0, half)];
  const newest = rows.at(-1);
  return {
    messages: rows.map((row) => toView(row, labels)),
    newestAt: newest && new Date(newest.at),
    hasOlder: older.length > room,
    hasNewer: before !== undefined || newer.length > half,
  };
}

export function findMessage({ db }: Context, companionId: string, id: number): Promise<Message | null> {
  return db.message.findFirst({ where: { id, companionId } });
}
