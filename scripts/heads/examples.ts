import { readFileSync } from "node:fs";

export interface Example {
  label: string;
  language: string;
  text: string;
  /** The turn before it, where that matters. */
  previous?: string;
  /** The file and label that it came with, by which results are reported. */
  source: string;
  /** How much a mistake on it costs, where that is not 1. */
  cost?: number;
}

/** Reads lines of `label | language | text [| previous turn]`. */
export function readExamples(file: string): Example[] {
  const name = file.replace(/^.*\/|\.txt$/g, "");
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  return lines.map((line) => {
    const [label = "", language = "", text = "", previous] = line.split(" | ").map((part) => part.trim());
    if (!text) throw new Error(`${file} has a line without a text`);
    return { label, language, text, previous, source: `${name}: ${label}` };
  });
}
