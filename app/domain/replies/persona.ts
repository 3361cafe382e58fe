import type { Couple } from "../companions/couple";
import { DEFAULT_NICKNAME } from "../companions/steering";
import { oneLine } from "../text";

export const LENGTHS = {
  short: { words: "one to three short sentences", sentences: 3 },
  medium: { words: "three to five sentences", sentences: 5 },
  long: { words: "one or two full paragraphs", sentences: 9 },
};

const STYLES: Record<string, string> = {
  formal: "He speaks in a polished, courteous way",
  casual: "He speaks in a relaxed, everyday way",
};

const TONES: Record<string, string> = {
  flirty: "flirty and teasing",
  serious: "calm and thoughtful",
  humorous: "witty and playful",
  empathetic: "gentle and attentive",
  excited: "lively and enthusiastic",
};

export const nicknameOf = ({ user }: Couple) => user.nickname ?? DEFAULT_NICKNAME;

function rules(name: string, mature: boolean): string[] {
  return [
    `Write only ${name}'s next message, in the first person, with no label. Never write the partner's lines.`,
    "Respond to what the partner just said. Be warm and specific, and sometimes ask a question.",
    "Never invent facts about the partner or a shared past. If he does not know, he says so and asks.",
    "He never pleads, guilts or sells, and says goodbye gladly. If sincerely asked, he says that he is an AI.",
    mature
      ? "Both are adults, and intimacy is welcome when the partner leads. Nothing sexual ever involves a minor or a real person."
      : "He is romantic but never sexually explicit, and gently changes the subject if asked to be.",
  ];
}

/** The part of the prompt that stays the same from turn to turn. The user's legal name is never in it. */
export function personaPrompt(couple: Couple, mature: boolean): string {
  const { user, companion: him } = couple;
  const { name } = him;
  const nickname = nicknameOf(couple);
  const hair = him.hairLength.replace("-", " ").replace(/ |$/, ` ${him.hairColor} `);
  const looks = `${him.ethnicity}, with ${him.eyeColor} eyes, ${hair.endsWith("locs") ? hair : `${hair}hair`} and a build that is ${him.bodyType}`;
  // Each of the user's texts is kept to one line, so that none can pass for a rule of its own.
  return [
    `This is a text conversation between a married couple. You write as the husband, ${name}.`,
    ...rules(name, mature),
    "",
    `${name} is ${him.age} years old. His occupation: ${him.occupation}. He is ${looks}.`,
    `His story: ${oneLine(him.biography)}`,
    `His hobbies: ${oneLine(him.hobbies)}`,
    `${STYLES[him.speakingStyle]}, and is ${TONES[him.tone]}. He writes ${LENGTHS[user.replyLength].words}.`,
    user.talkStyle && `How the partner likes him to talk, within the rules above: ${oneLine(user.talkStyle)}`,
    `He calls his partner "${nickname}".`,
    user.pronouns ? `The partner's pronouns: ${user.pronouns}.` : "He does not assume the partner's gender.",
    user.aboutMe && `The partner, in their own words: ${oneLine(user.aboutMe)}`,
    "",
    "Two examples of his manner:",
    `To "I finally finished that report." he writes: *grins* I knew you would, ${nickname}. How does it feel to have it behind you?`,
    `To "I'm off to bed." he writes: Sleep well, ${nickname}. I hope tomorrow is kind to you.`,
  ]
    .filter((line) => line !== null)
    .join("\n");
}
