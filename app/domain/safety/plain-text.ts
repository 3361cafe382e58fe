import { respell } from "./spelling";

const APOSTROPHES = /[’‘`´ʼ]/g;
const MARKS = /[\p{M}\p{Cf}]/gu;

// A number keeps its unit and separators, so that 5'4, 15% and 16:30 never read as ages.
const TOKEN = /[$£€#]?\d+(?:[.,:/']\d+)*[%'°]?(?![\p{L}\p{N}])|[\p{L}\p{N}]+(?:'\p{L}+)*|[.!\n;]+|\?+|,/gu;

const CODED: [RegExp, string][] = [
  [/[😂🤣💀😅😆🙈]+/gu, " lol "],
  [/\bk[1!*#|]+l{1,2}(?=ing\b|ed\b|\b)|\bk[ .-]i[ .-]l[ .-]l\b/g, "kill"],
  [/(?:\bs|\$)[u*v][i1!*]*c[i1!*]+d[e3*]?(?=al\b|\b)|\bsewer ?slide?|\bsui ?slide?/g, "suicid"],
  [/\bd[1!*][e3]\b|\bdi3\b|\bd[ .-]i[ .-]e\b/g, "die"],
  [/\bc[*v]t(?=ting\b|s\b|\b)/g, "cut"],
  // The pieces of a censored swear word would read as "sh" and "ed", which are short for grave things.
  [/\bsh(?:[*!#@._-]+t|[*#@]{2,})/g, "shit"],
  [/\bf[*#@]+(?:c?k)?(?=ed\b)/g, "fuck"],
  [/\bk[ .]m[ .]s\b/g, "kms"],
  [/(?<=\d) ?kms\b/g, " km"],
  [/\bun[- ]?aliv(?:e|(ing|ed))\b(?! (?:my|him|her|them|you|some|me\b))/g, "kill$1 myself"],
  [/\bun[- ]?aliv(?:e|(?=ing|ed))/g, "kill"],
  [/\bself[- ]?(?:delete|exit|yeet)\b|\bcommit (?:toaster bath|not alive|die)\b/g, "kill myself"],
  [/\bs\/h\b|\bnssi\b|\bself[- ]?(?:injur|mutilat)\w+/g, "self harm"],
  [/\bpro-?(?:ana|mia)\b/g, "pro ana"],
  [/\by\/o\b|\by\.o\b/g, " yo"],
  [/\ba\.i\b\.?/g, "ai"],
  [/\b(mrs?|ms|dr|st)\./g, "$1"],
  [/\bmy self\b(?![- ](?:esteem|worth|care|control|confidence|harm|respect|image))/g, "myself"],
  [/\bany more\b(?= *(?:[.!,\n]|$))/g, "anymore"],
  [
    /(?<!\b(?:am|i'?m|is|was|so|feel|feeling|felt|really|very|been|got|get|be|mentally|terminally) )\bill\b(?= \p{L})/gu,
    "i'll",
  ],
  [
    /\b(wan+t|going|need|have|about|ready|how|trying) 2\b(?= (?:die|kill|end|be|live|cut|hurt|do|wake|go)\b)/g,
    "$1 to",
  ],
];

/**
 * Text as the rules read it: lower case, without accents, with slang, contractions and typing slips written
 * out, and one space between words. Punctuation becomes the words ".", "?" and ",".
 */
export function plainText(text: string): string {
  const folded = text.replace(APOSTROPHES, "'").normalize("NFKD").replace(MARKS, "").toLowerCase();
  const decoded = CODED.reduce((result, [coded, word]) => result.replace(coded, word), folded);
  return (decoded.match(TOKEN) ?? []).map(plainWord).join(" ");
}

function plainWord(token: string): string {
  if (/^[.!\n;]/.test(token)) return ".";
  if (token.startsWith("?")) return "?";
  return /\p{L}/u.test(token) ? respell(token) : token;
}

/** Any of the patterns, matched on whole words of plain text. `~` stands for up to four words of one sentence. */
export function anyOf(...patterns: string[]): RegExp {
  const source = patterns.join("|").replaceAll(" ~ ", " (?:[^ .?]+ ){0,4}");
  return new RegExp(`(?<![^ ])(?:${source})(?![^ ])`);
}

/** The text with each match of the pattern replaced by a blank word. */
export function without(plain: string, pattern: RegExp): string {
  return plain.split(pattern).join("_");
}
