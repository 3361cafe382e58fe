import { statSync } from "node:fs";
import { basename } from "node:path";

const SMALL_BELOW = { billions: 6, fileBytes: 3.5e9, contextTokens: 4096 };

/** "8x7b", "1.7B", "135M" and Gemma's "e2b", but not the active share in "30B-A3B". */
const SIZE = /(?<![a-z\d]|\d[._](?=\d+b))(?:(\d+)x|e)?(\d+(?:[._]\d+)?)([bm])(?![a-z\d])/gi;
/** Families that are small when their name gives no size, as Ollama's default tags do not. */
const SMALL_FAMILY =
  /tiny-?llama|smollm|\bphi-?[\d.]*-mini|\bphi-?(2|3|3\.5)?(:latest)?$|\b(llama3\.2|gemma3n?)(:latest)?$/i;

function smallByName(model: string): boolean | undefined {
  // "Llama-3_8B" is a version and a size, where "1_5b" is one size.
  const name = model.replace(/(?<=[2-9])_(?=\d+b)/i, "-");
  const sizes = [...name.matchAll(SIZE)].map(([, experts = 1, count = "", unit = ""]) => ({
    inMillions: unit.toLowerCase() === "m",
    count: Number(experts) * Number(count.replace("_", ".")),
  }));
  const billions = sizes.find(({ inMillions }) => !inMillions)?.count;
  if (billions !== undefined) return billions < SMALL_BELOW.billions;
  // "1M" is the length of a context.
  return sizes.some(({ count }) => count >= 50) || SMALL_FAMILY.test(name) || undefined;
}

function smallByFile(path: string): boolean {
  return (statSync(path, { throwIfNoEntry: false })?.size ?? 0) < SMALL_BELOW.fileBytes;
}

/** A hosted model whose name gives no size is taken to be large. A file's bytes stand in for its size. */
export function isSmall(model: string, contextTokens: number, isFile = false): boolean {
  if (contextTokens < SMALL_BELOW.contextTokens) return true;
  if (!isFile) return smallByName(model) ?? false;
  return smallByName(model.startsWith("hf:") ? model : basename(model)) ?? smallByFile(model);
}
