// SillyTavern's chat file: a line of JSON about the chat, then one for each message.
import { excerpt, oneLine } from "../../text";
import { leaveOut } from "../parts";
import type { Stage } from "../stage";
import type { Moment } from "../view";
import { withNames } from "./card-fields";
import { DateOrder, momentOf, stampIn } from "./moments";
import { fieldsOf, isGiven, linesOf, parseJson, type Source, stringIn, unreadable } from "./text";

/** Counted in milliseconds, a date after 1973 is larger than this. Counted in seconds, none is. */
const LEAST_MILLISECONDS = 1e11;

const isSet = (flag: unknown) => stringIn(flag).toLowerCase() === "true";

export function isTavernLine(line: string): boolean {
  const fields = fieldsOf(parseJson(line));
  return ["mes", "chat_metadata", "user_name", "character_name"].some((name) => name in fields);
}

function sentAt(written: unknown, order: DateOrder, number: number): Moment | undefined {
  const text = stringIn(written).trim();
  if (text === "" || text === "0") return undefined;
  if (/^\d{9,13}(\.\d+)?$/.test(text)) {
    return { at: Math.round(Number(text) * (Number(text) < LEAST_MILLISECONDS ? 1000 : 1)), exact: true };
  }
  const stamp = stampIn(text.slice(0, 100));
  order.note(stamp.day);
  const moment = momentOf(stamp);
  if (moment) return moment;
  throw unreadable(
    `Line ${number} has a date that we cannot read: “${excerpt(text, 40)}”. Please write it like 2024-03-25 20:15.`,
  );
}

export async function readTavernChat(source: Source, stage: Stage): Promise<void> {
  const { summary } = stage;
  const order = new DateOrder();
  const names = { user: "", husband: "" };
  let attachments = false;
  let when: Moment | undefined;
  for await (const [line, n] of linesOf(source)) {
    if (line.trim() === "") continue;
    const value = parseJson(line.trim());
    if (value === undefined) {
      throw unreadable(
        `Line ${n} of that chat is damaged or cut short: it is not whole JSON. Please export it again, or remove that line.`,
      );
    }
    const fields = fieldsOf(value);
    if (!("mes" in fields)) {
      // Newer versions write "unused" for both.
      const named = (name: unknown) => oneLine(stringIn(name)).replace(/^unused$/, "");
      names.user ||= named(fields.user_name);
      names.husband ||= named(fields.character_name);
      continue;
    }
    const extra = fieldsOf(fields.extra);
    const side = isSet(fields.is_user) ? "user" : "husband";
    const name = oneLine(stringIn(fields.name)) || names[side] || (side === "user" ? "You" : "Him");
    // A message that the user hid from the model is marked as the system's, but keeps its speaker.
    const hidden = isSet(fields.is_system);
    if (
      extra.type === "narrator" ||
      (hidden && (extra.type || /^(sillytavern )?system$|^note$/i.test(name)))
    ) {
      leaveOut(summary, "notice");
      continue;
    }
    names[side] ||= name;
    attachments ||= ["image", "file", "media", "files"].some((kind) => isGiven(extra[kind]));
    if (Array.isArray(fields.swipes)) leaveOut(summary, "swipe", fields.swipes.length - 1);
    when = sentAt(fields.send_date, order, n) ?? when;
    await stage.say({
      n,
      speaker: stage.speaker(name, side === "user" ? side : undefined),
      text: withNames(stringIn(fields.mes), names.husband, names.user || "you"),
      when,
      flags: hidden ? { forgotten: true } : undefined,
    });
  }
  summary.dayFirst = order.dayFirst;
  if (attachments) summary.unused.push("Pictures and attachments, which a chat file only links to");
  const others = summary.speakers.filter(({ role }) => role !== "user");
  if (others.length === 1 && others[0]) others[0].role = "husband";
}
