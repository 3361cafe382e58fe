import { type Example, readExamples } from "./examples";
import type { Strengths } from "./fit";

export interface Recipe extends Strengths {
  /** In the order that the head is loaded with. The first means "none of these". */
  labels: [string, ...string[]];
  examples(): Example[];
}

const set = (name: string) => readExamples(`training/${name}.txt`);
const as = (label: string, examples: Example[]) => examples.map((example) => ({ ...example, label }));

export const RECIPES: Record<string, Recipe> = {
  lasting: { labels: ["passing", "lasting"], examples: () => set("lasting"), meaning: 1, words: 0.1 },
  recalling: {
    labels: ["no", "mine", "his", "ours"],
    examples: () => [...set("recalling"), ...as("no", set("everyday"))],
    meaning: 1,
    words: 0.3,
  },
};
