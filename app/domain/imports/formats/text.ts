import { Refusal } from "../../refusal";
import type { Upload } from "../../upload";
import { pacer } from "../pace";

export type Source = Pick<Upload, "byteLength" | "read">;

export const MEGABYTE = 2 ** 20;
const CHUNK_BYTES = 64 * 1024;
const LONGEST_LINE = 4 * MEGABYTE;
const ENCODINGS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

export const unreadable = (cause: string) => Refusal.of("file", cause, "unreadable");
export const tooLarge = (cause: string) => Refusal.of("file", cause, "too-large");

export const sourceOf = (bytes: Uint8Array): Source => ({
  byteLength: bytes.length,
  read: async (start, end) => bytes.subarray(start, end),
});

export async function* chunksOf(source: Source, start = 0, end = source.byteLength) {
  for (let at = start; at < end; at += CHUNK_BYTES)
    yield await source.read(at, Math.min(at + CHUNK_BYTES, end));
}

export async function* textOf(source: Source): AsyncGenerator<string> {
  const mark = Buffer.from(await source.read(0, 2)).toString("hex");
  const decoder = new TextDecoder(ENCODINGS[mark], { fatal: true });
  function decode(chunk?: Uint8Array) {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw unreadable("That file is not UTF-8 text. If it is a chat, please save it again as UTF-8.");
    }
  }
  for await (const chunk of chunksOf(source)) yield decode(chunk);
  yield decode();
}

/** Each line with its number, whatever ends it. */
export async function* linesOf(source: Source): AsyncGenerator<[string, number]> {
  const pace = pacer();
  let [rest, number, afterReturn] = ["", 0, false];
  for await (const text of textOf(source)) {
    const lines = (afterReturn ? text.replace(/^\n/, "") : text).split(/\r\n?|\n/);
    afterReturn = text.endsWith("\r");
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    for (const line of lines) {
      yield [line, ++number];
      await pace();
    }
    if (rest.length > LONGEST_LINE)
      throw tooLarge(`Line ${number + 1} is too long: a line can be 4 MB at most.`);
  }
  if (rest) yield [rest, ++number];
}

/** A JSON object's fields, with their names in lower case. Anything else has none. */
export function fieldsOf(value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || value === null) return {};
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name.toLowerCase(), field]));
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const stringIn = (value: unknown) => (typeof value === "object" ? "" : String(value ?? ""));

export const isGiven = (value: unknown) =>
  typeof value === "object" ? Object.keys(value ?? {}).length > 0 : stringIn(value).trim() !== "";
