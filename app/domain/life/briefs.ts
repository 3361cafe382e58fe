// What the model is asked, to write his world and each day's news. Neither is told anything of the user.
import type { ChatPrompt } from "~/services/chat/chat-model";
import type { Companion } from "../companions/companion";
import { excerpt, oneLine } from "../text";

const LONGEST_BIOGRAPHY = 1200;
const CALM =
  "Keep it ordinary and pleasant: no illness, accident or emergency, no ex or admirer, no secret and no cliffhanger. Leave his spouse out of it.";

/** Left to itself, a model writes the same day again and again. */
const THREADS = [
  "one small step forward on his project",
  "something funny that one of his people said or did",
  "a small snag with his project, and how he got round it",
  "something that he noticed at his place",
  "one small thing that went well at work",
  "another of his people, and something that they did together",
];

const profileOf = ({ name, age, occupation, biography, hobbies }: Companion) =>
  `Name: ${name}, ${age}\nJob: ${occupation}\nBiography: ${excerpt(oneLine(biography), LONGEST_BIOGRAPHY)}\nHobbies: ${excerpt(oneLine(hobbies), LONGEST_BIOGRAPHY / 4)}`;

export function worldBrief(him: Companion): ChatPrompt {
  const form = [
    "Write exactly these four lines, as him, in the first person. Each is one plain sentence.",
    "Friend: his best friend's first name, and one quirk of theirs",
    "Family: one relative's first name, and what they are like",
    "Place: a named spot near home where he likes to go, and why",
    "Project: one particular thing that he is slowly making or mending",
  ];
  return {
    system: `You invent the small everyday world of a fictional man. Use the people and places in his biography first, and give names to new ones. ${CALM}`,
    turns: [{ role: "user", text: `${profileOf(him)}\n\n${form.join("\n")}` }],
  };
}

/** `earlier` is newest first, and `count` is how many days he has had. */
export function dayBrief(him: Companion, world: string, earlier: string[], count: number): ChatPrompt {
  const parts = [
    `He is ${him.name}, ${him.age}. His job: ${him.occupation}.\n${world}`,
    earlier.length > 0 &&
      `His last entries:\n${earlier
        .toReversed()
        .map((news) => `- ${news}`)
        .join("\n")}`,
    `Write his next entry, in two short sentences, about ${THREADS[count % THREADS.length]}. It is a new event, and agrees with the above.`,
  ];
  return {
    system: `You keep the diary of a fictional man, in the first person and the past tense. Write plain, concrete sentences, with no heading, date or weekday. ${CALM}`,
    turns: [{ role: "user", text: parts.filter(Boolean).join("\n\n") }],
  };
}
