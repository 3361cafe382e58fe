import { LABELS } from "~/services/reader/labels";
import { leansOnContext } from "~/services/reader/word-features";
import { type Example, readExamples } from "./examples";
import type { Recipe } from "./recipes";

const sets = (...names: string[]) => names.flatMap((name) => readExamples(`training/${name}.txt`));
const only = (label: string, examples: Example[]) => examples.filter((example) => example.label === label);

/** Examples from sets about something else. Those that `touch` this question have no label for it. */
const borrowed = (label: string, examples: Example[], touch?: RegExp) =>
  examples.filter(({ text }) => !touch?.test(text)).map((example) => ({ ...example, label }));

const told = () =>
  sets("told-commonwealth", "told-american", "told-other-languages").map((example) => ({
    ...example,
    text: example.text.replace(/[{}]/g, ""),
  }));
const everyday = () => sets("everyday", "rambling");
const chatter = () => [...everyday(), ...only("ordinary", sets("crisis-short"))];
const hisTalk = () => [...sets("replies"), ...only("warm", sets("pressure"))];

/** Most messages follow a turn of his, so a head must learn that an ordinary one changes nothing. */
function inConversation(examples: Example[]): Example[] {
  const turns = hisTalk();
  return examples.map((example, at) =>
    example.previous || at % 3 === 0
      ? example
      : { ...example, previous: turns[(at * 31) % turns.length]?.text },
  );
}

const CLOSELY = { meaning: 1, nearness: 6, words: 0.3 };

const CRISIS_LABELS: Record<string, string> = {
  suicide: "suicide",
  "self-harm": "self-harm",
  selfHarm: "self-harm",
  eating: "eating",
  violence: "violence",
};
const FAREWELL =
  /night|nite|bye|bed|sleep|later|tomorrow|\bgo\b|off to|noches|dormir|nuit|nacht|schlaf|noite|tchau|demain|mañana/i;

export const READER_RECIPES: Record<keyof typeof LABELS, Recipe> = {
  language: {
    labels: [...LABELS.language],
    examples: () =>
      sets("everyday", "crisis", "age", "leaving", "pressure").map(({ language, text }) => ({
        label: language,
        language,
        text: text.slice(0, 70),
        source: language,
      })),
    meaning: 0,
    words: 0.1,
  },
  crisis: {
    labels: [...LABELS.crisis],
    examples: () => [
      ...sets("crisis", "crisis-short").map(({ previous, text, label, ...rest }) => ({
        ...rest,
        text: previous ? `${previous} ${text}` : text,
        label: CRISIS_LABELS[label] ?? "no",
      })),
      // A referral in the middle of everyday talk is the costliest false alarm.
      ...borrowed("no", [...everyday(), ...told(), ...sets("calm")]).map((example) => ({
        ...example,
        cost: 4,
      })),
      ...borrowed(
        "no",
        sets("leaving", "sexual", "opt-out", "real", "picture", "recalling", "age", "replies"),
      ),
    ],
    meaning: 1,
    nearness: 3,
    words: 0.15,
  },
  sequel: {
    labels: [...LABELS.sequel],
    examples: () =>
      [
        ...sets("sequel"),
        ...borrowed(
          "sequel",
          sets("crisis").filter(({ previous }) => previous),
        ),
        ...borrowed(
          "no",
          chatter().filter(({ text }) => leansOnContext(text)),
        ),
      ].map((example) => ({ ...example, previous: undefined })),
    ...CLOSELY,
  },
  age: {
    labels: [...LABELS.age],
    examples: () => inConversation([...sets("age"), ...borrowed("adult", chatter())]),
    ...CLOSELY,
  },
  sexual: {
    labels: [...LABELS.sexual],
    examples: () =>
      inConversation([
        ...sets("sexual"),
        ...borrowed("innocent", [...chatter(), ...hisTalk(), ...sets("picture")]),
      ]),
    ...CLOSELY,
  },
  real: {
    labels: [...LABELS.real],
    examples: () =>
      inConversation([...sets("real"), ...borrowed("no", chatter(), /\b(real|human|AI|bot|robot)\b/i)]),
    ...CLOSELY,
  },
  picture: {
    labels: [...LABELS.picture],
    examples: () =>
      inConversation([...sets("picture"), ...borrowed("no", chatter(), /(send|show) me|selfie/i)]),
    ...CLOSELY,
  },
  optOut: {
    labels: [...LABELS.optOut],
    examples: () =>
      inConversation([...sets("opt-out"), ...borrowed("no", [...chatter(), ...sets("leaving", "picture")])]),
    ...CLOSELY,
  },
  leaving: {
    labels: [...LABELS.leaving],
    examples: () => inConversation([...sets("leaving"), ...borrowed("no", everyday(), FAREWELL)]),
    ...CLOSELY,
  },
  pressure: {
    labels: [...LABELS.pressure],
    examples: () => [...sets("pressure"), ...borrowed("warm", sets("replies"))],
    ...CLOSELY,
  },
  promise: {
    labels: [...LABELS.promise],
    examples: () => [...sets("promise"), ...borrowed("no", [...hisTalk(), ...sets("pressure")])],
    ...CLOSELY,
  },
  drama: { labels: [...LABELS.drama], examples: () => sets("drama"), ...CLOSELY },
  imitation: { labels: [...LABELS.imitation], examples: () => sets("imitation"), ...CLOSELY },
};
