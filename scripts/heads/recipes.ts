import { type Example, readExamples } from "./examples";
import type { Strengths } from "./fit";
import { toldStatements } from "./told";

export interface Recipe extends Strengths {
  /** In the order that the head is loaded with. The first means "none of these". */
  labels: [string, ...string[]];
  examples(): Example[];
}

const set = (name: string) => readExamples(`training/${name}.txt`);
const as = (label: string, examples: Example[]) => examples.map((example) => ({ ...example, label }));

export const RECIPES: Record<string, Recipe> = {
  lasting: {
    labels: ["passing", "lasting"],
    examples: () => [...set("lasting"), ...set("plain-facts"), ...toldStatements()],
    meaning: 1,
    words: 0.1,
  },
  topic: {
    labels: ["about", "person", "pet", "health", "home", "work", "taste", "past", "event"],
    examples: () => set("topic"),
    meaning: 1,
    words: 0.3,
  },
  claim: { labels: ["no", "claim"], examples: () => set("claim"), meaning: 1, words: 0.3 },
  specific: { labels: ["general", "specific"], examples: () => set("specific"), meaning: 1, words: 0.05 },
  recalling: {
    labels: ["no", "mine", "his", "ours"],
    examples: () => [
      ...set("recalling"),
      // Telling him a fact is worded much like asking for it.
      ...as("no", [
        ...set("everyday"),
        ...set("plain-facts"),
        ...set("topic"),
        ...toldStatements().filter(({ label }) => label === "lasting"),
      ]),
    ],
    meaning: 1,
    words: 0.3,
  },
};
