import { z } from "zod";
import { characterCount, tooLong } from "./limits";

/** Trimmed, with plain line breaks and no control characters. Text with nothing to see is empty. */
export function tidy(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .replace(/^[\s\p{Default_Ignorable_Code_Point}]+$/u, "")
    .trim();
}

export function oneLine(text: string): string {
  return tidy(text).replace(/\s+/g, " ");
}

/** A form's text field. A missing one is empty, so that the rules chained after it choose the message. */
export function textField(label: string, limit: number, clean = oneLine) {
  return z
    .string()
    .default("")
    .transform(clean)
    .refine((text) => characterCount(text) <= limit, { error: tooLong(label, limit), abort: true });
}

/** The first `length` characters, never cutting through an emoji or an accent. */
export function excerpt(text: string, length: number): string {
  if (text.length <= length) return text;
  let count = 0;
  for (const { index } of new Intl.Segmenter().segment(text)) {
    if (count++ === length) return `${text.slice(0, index)}…`;
  }
  return text;
}
