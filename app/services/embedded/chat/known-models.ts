import { basename } from "node:path";
import type { ModelSource } from "../model-files";
import { EIGHT_BIT, FOUR_BIT, type Precision } from "./precision";

const SETTINGS_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json"];

const SOURCES: ModelSource[] = [
  {
    repository: "HuggingFaceTB/SmolLM3-3B",
    commit: "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    files: [...SETTINGS_FILES, "model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"],
  },
  {
    repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    commit: "31b70e2e869a7173562077fd711b654946d38674",
    files: [...SETTINGS_FILES, "model.safetensors"],
  },
  {
    repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
    commit: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    files: [...SETTINGS_FILES, "model.safetensors"],
  },
];

const PRECISIONS = Object.entries({ "": EIGHT_BIT, ":q8": EIGHT_BIT, ":q4": FOUR_BIT });

export const KNOWN_NAMES = SOURCES.map(({ repository }) => repository);

/** A model that is converted here from its publisher's own weights. */
export interface KnownModel {
  source: ModelSource;
  precision: Precision;
}

/** Reads a name such as "HuggingFaceTB/SmolLM3-3B" or "SmolLM3-3B:q4". */
export function knownModel(name: string): KnownModel | undefined {
  for (const source of SOURCES) {
    for (const [suffix, precision] of PRECISIONS) {
      const full = source.repository + suffix;
      if (name === full || name === basename(full)) return { source, precision };
    }
  }
}
