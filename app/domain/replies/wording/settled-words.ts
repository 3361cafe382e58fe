const HALF_WRITTEN = [
  // A link or an image, and a table's row.
  /!?\[[^\]]*(?:\](?:\([^)]*)?)?$|^\s*\|.*/s,
  // A word, with the marks that may turn out to be Markdown, and half an emoji.
  /(?<![\p{Script=Latin}'’*_~`<\\&])(?:[\p{Script=Latin}'’*_~`<\\&]+|&#\w*|[\ud800-\udbff])$/u,
];

/** The part of an unfinished sentence that the next piece cannot change. */
export function settledWords(unfinished: string): string {
  const words = HALF_WRITTEN.reduce((text, half) => text.replace(half, ""), unfinished).trimEnd();
  return /[\p{L}\p{Extended_Pictographic}]/u.test(words) ? words : "";
}
