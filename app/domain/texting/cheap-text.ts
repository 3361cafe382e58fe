import { isGsm, segmentCount } from "./segments";

export const MOST_SEGMENTS = 2;

const EMOJI = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\p{Emoji_Modifier}/u;

const EMOTICONS: [RegExp, string][] = [
  [/[❤♥💕💖💗💓💞💜💙🧡🥰😍]/u, "<3"],
  [/[😘😚💋]/u, ":*"],
  [/[😉😏😜]/u, ";)"],
  [/[😂🤣😄😁😆😃😀]/u, ":D"],
  [/[😊🙂☺🤗😌]/u, ":)"],
  [/[😢😔😞🙁☹😭]/u, ":("],
];

const graphemes = (text: string) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

function plainPunctuation(text: string): string {
  return text
    .replace(/[‘’‚′`´]/g, "'")
    .replace(/[“”„″«»]/g, '"')
    .replace(/\s*—\s*/g, " - ")
    .replace(/[‐‑–−•]/g, "-")
    .replace(/…/g, "...")
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n\s*/g, "\n")
    .trim();
}

function gsmLookAlike(grapheme: string): string {
  if (isGsm(grapheme)) return grapheme;
  if (EMOJI.test(grapheme)) return ` ${EMOTICONS.find(([emoji]) => emoji.test(grapheme))?.[1] ?? ""} `;
  return grapheme.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "");
}

/**
 * One emoji or curly quote more than doubles the price of a text, so they become look-alikes. A text in
 * another script costs that much anyway, and keeps its accents and emoji.
 */
export function cheapen(text: string): string {
  const plain = plainPunctuation(text.normalize("NFC"));
  const gsm = plainPunctuation(graphemes(plain).map(gsmLookAlike).join("")).replace(
    / ([.,!?])(?=\s|$)/g,
    "$1",
  );
  return gsm && isGsm(gsm) ? gsm : plain;
}

/** Cuts a long text after a sentence, or failing that a word, and links to the rest. */
export function shorten(text: string, link: string): string {
  if (segmentCount(text) <= MOST_SEGMENTS) return text;
  const cuts = [
    ["sentence", ` More: ${link}`],
    ["word", `... ${link}`],
    ["grapheme", `... ${link}`],
  ] as const;
  for (const [granularity, ending] of cuts) {
    let kept = "";
    for (const { segment } of new Intl.Segmenter("en", { granularity }).segment(text)) {
      if (segmentCount((kept + segment).trimEnd() + ending) > MOST_SEGMENTS) break;
      kept += segment;
    }
    if (kept.trim()) return kept.trimEnd() + ending;
  }
  return link;
}
