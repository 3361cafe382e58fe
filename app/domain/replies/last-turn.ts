import { DateTime } from "luxon";
import { HOUR } from "~/platform/clock";
import type { Message } from "~/platform/database/generated/client";
import { zoneNamed } from "~/platform/time-zone";
import type { Memories } from "../memory/for-reply";
import { excerpt, oneLine } from "../text";

export interface Moment {
  name: string;
  small: boolean;
  now: Date;
  timeZone: string | null;
  /** When the two last spoke, before the messages being answered. */
  lastSpokeAt: Date | undefined;
  reply: Pick<Message, "channel" | "kind">;
  memories: Memories;
  /** The answer is to be found in the memories, which a small model overlooks unless it is told. */
  lookUp: boolean;
  unseenPhoto: boolean;
  pictureComing: boolean;
  pictureWanted: boolean;
  inCrisis: boolean;
}

const LONGEST_RECALLED = 400;

/** The last user turn holds all of the prompt that changes, so that a model can reuse what comes before. */
export function lastTurn(moment: Moment, said: string): string {
  const { name, now, timeZone, lastSpokeAt, reply, memories } = moment;
  const local = (time: Date) => DateTime.fromJSDate(time, { zone: zoneNamed(timeZone) }).setLocale("en-US");
  const afterGap = lastSpokeAt && now.getTime() - lastSpokeAt.getTime() >= 3 * HOUR;
  const recalled = memories.turns.map(({ sender, text, at }) => {
    const speaker = sender === "user" ? "his partner" : name;
    return `On ${local(at).toFormat("d LLLL yyyy")}, ${speaker} said: "${excerpt(oneLine(text), LONGEST_RECALLED)}"`;
  });
  // A small model brings up whatever it is told, so it gets the date only beside other dates.
  const withDate = !moment.small || recalled.length + memories.facts.length > 0;
  const lines = [
    `It is ${local(now).toFormat(withDate ? "cccc d LLLL yyyy, h:mm a" : "cccc, h:mm a")}${timeZone ? "" : " UTC"}.`,
    afterGap && `They last spoke ${local(lastSpokeAt).toRelative({ base: local(now) })}.`,
    memories.facts.length > 0 && `What ${name} knows about his partner:`,
    ...memories.facts.map((fact) => `- ${oneLine(fact)}`),
    ...recalled,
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
    memories.nothingRecalled &&
      `${name} was never told this and does not remember it. He must not guess. He says that he does not know yet, and asks to be told.`,
    moment.lookUp &&
      `${name} looks for the answer in his partner's earlier words above. If it is there, he gives it, saying "you" and "your". If it is not, he must not guess: he says "I don't know yet" and asks to be told.`,
    reply.kind === "checkIn" &&
      `Now ${name} is writing first. He asks his partner one friendly question about their life, such as how something that they mentioned went. He does not mention the silence.`,
  ];
  return parts.filter(Boolean).join("\n\n");
}
