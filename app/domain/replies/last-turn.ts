import { DateTime } from "luxon";
import { zoneNamed } from "~/platform/time-zone";
import type { Message } from "../messages/store/read";
import { GAP_BETWEEN_SITTINGS } from "./recent-history";

export interface Moment {
  name: string;
  small: boolean;
  now: Date;
  timeZone: string | null;
  /** When the two last spoke, before the messages being answered. */
  lastSpokeAt: Date | undefined;
  reply: Pick<Message, "channel" | "kind">;
  unseenPhoto: boolean;
  pictureComing: boolean;
  pictureWanted: boolean;
  inCrisis: boolean;
}

/** What he is given from memory, and what he is to do with it. */
export interface Recollection {
  lines: string[];
  instruction?: string;
}

/** The last user turn holds all of the prompt that changes, so that a model can reuse what comes before. */
export function lastTurn(moment: Moment, recollection: Recollection, said: string): string {
  const { name, now, timeZone, lastSpokeAt, reply } = moment;
  const local = (time: Date) => DateTime.fromJSDate(time, { zone: zoneNamed(timeZone) }).setLocale("en-US");
  const afterGap = lastSpokeAt && now.getTime() - lastSpokeAt.getTime() >= GAP_BETWEEN_SITTINGS;
  // A small model brings up whatever it is told, so it gets the date only beside other dates.
  const withDate = !moment.small || recollection.lines.length > 0;
  const lines = [
    `It is ${local(now).toFormat(withDate ? "cccc d LLLL yyyy, h:mm a" : "cccc, h:mm a")}${timeZone ? "" : " UTC"}.`,
    afterGap && `They last spoke ${local(lastSpokeAt).toRelative({ base: local(now) })}.`,
    ...recollection.lines,
    moment.unseenPhoto && `${name} cannot see photos. He says so, and asks what is in it.`,
    moment.pictureComing &&
      `A picture of ${name} is being sent separately. He says that it is coming, and does not describe it.`,
    moment.pictureWanted &&
      !moment.pictureComing &&
      `No picture is being sent. ${name} does not promise one, and answers in words.`,
    moment.inCrisis &&
      "His partner may be in danger. He is gentle, takes it seriously, and encourages calling the helpline.",
    reply.channel === "sms" && "This goes by SMS: one or two short sentences, no emoji, no actions.",
    reply.channel === "voice" && "This is spoken aloud: no emoji, no actions.",
  ];
  // Brackets would mark these off better, but a small model then writes in brackets too.
  const parts = [
    `Background for ${name}: ${lines.filter(Boolean).join("\n")}`,
    said && `His partner writes:\n${said}`,
    // A small model follows what it read last.
    recollection.instruction,
    reply.kind === "checkIn" &&
      `Now ${name} is writing first. He asks his partner one friendly question about their life, such as how something that they mentioned went. He does not mention the silence.`,
  ];
  return parts.filter(Boolean).join("\n\n");
}
