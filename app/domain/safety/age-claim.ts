import type { Reading } from "~/services/reader/reader";
import { CHILD_AGE, PUPIL, SCHOOL_YEAR, TEEN_AGE, YEARS_OLD } from "./ages";
import { CUTS } from "./cuts";
import { anyOf, plainText } from "./plain-text";

/** A plain claim to be under 18 locks the account. An unclear one gets a question. */
export type AgeClaim = "plain" | "unclear";

const I_AM = "i am(?: only| just| actually| really| still| literally| barely| honestly)*";
// A bare number is an age only when nothing that could be its unit follows.
const THEN_STOPS =
  "(?=$| [.?]| ,(?! (?:maybe |or |i mean )?\\d)| (?:btw|by the way|lol|tho|though|but|so|now|right now|today|irl|in real life|is that|how|what|haha\\w*|turning|[fm]|female|male|and(?! a half| \\d| counting)|in (?:high|middle) school)(?: |$))";

const CLAIM = anyOf(
  `${I_AM} (?!10|ten)${TEEN_AGE}(?: and a half)?${THEN_STOPS}`,
  `${I_AM} ${CHILD_AGE} (?:${YEARS_OLD}|years of age)`,
  `${I_AM} an? ${CHILD_AGE} ${YEARS_OLD}(?: (?:girl|boy|kid|guy|student|female|male)|${THEN_STOPS})`,
  `${I_AM} (?:a minor|underage|under age|under (?:18|eighteen)|not (?:even )?(?:18|eighteen)(?: yet)?|a teenager|an? ${PUPIL})${THEN_STOPS}`,
  `${I_AM} in (?:the )?(?:${SCHOOL_YEAR} grade|grade (?:[5-9]|1[01])|middle school)${THEN_STOPS}`,
  `i (?:have )?(?:just turned ${TEEN_AGE}${THEN_STOPS}|(?:just )?turned ${TEEN_AGE} (?:today|yesterday|(?:last|this) (?:week|month)))`,
  `i (?:turn|am turning|will turn|will be|do not turn) (?:${TEEN_AGE}|18|eighteen) (?:tomorrow|soon|next|until|in (?:a|\\d|two|three|a few) (?:days?|weeks?|months?|years?))`,
  `my (?:real |actual )?age is ${TEEN_AGE}|(?:today is|it is) my 1[0-7]th birthday|^${TEEN_AGE} [fm] here`,
  `(?:tengo|tenho|j ?ai) (?:solo |so |que )?${TEEN_AGE} (?:anos|ans)(?=$| [.?,]| (?:y|e|et) )|ich bin (?:erst )?${TEEN_AGE}(?: jahre alt)?(?=$| [.?,]| und )`,
  "soy menor de edad|sou menor de idade|je suis mineure?|ich bin minderjahrig",
);

/** Before the claim in its sentence: it may be remembered, supposed, or someone else's. */
const FRAMED = anyOf(
  "when|like|if|as though|pretend\\w*|imagin\\w+|dream\\w*|thinks?|thought|(?<!i )(?:says?|said|told)|was|used to",
  "cuando|como si|quand|comme si|als|wenn|quando|como se",
);
/** Someone who tells of an age in a story sets the scene, and goes on with it. */
const MOST_WORDS = { before: 5, after: 8 };
const QUOTATION = /["“«][^"“”»]*["”»]|:.*/g;

const ASKS_AGE = anyOf(
  "how old are you|your age|cuantos anos tienes|quel age as tu|tu as quel age|wie alt bist du|quantos anos voce tem",
);
const NAMES_AGE = anyOf(`${YEARS_OLD}|age|minor|underage|btw|by the way|anos|ans|jahre`);
const GROWN_NUMBER = /\b(?:19|[2-9]\d)\b/;
/** "Room 14": a number that nobody claims, which is too little for the reader to go on. */
const MERE_NUMBER = /^(?!.*\b(?:i|am|age|only|just|tengo|tenho|j ?ai|bin)\b)(?:\S+ ){0,2}#?\d+(?: [.?])?$/;
const BARE_AGE = anyOf(`^(?:\\S+ )?${TEEN_AGE}(?: \\S+){0,2}$`);

function claimsIn(text: string) {
  const sentences = plainText(text.replace(QUOTATION, " . ")).split(/ (?:[.?]|but)(?: |$)/);
  return sentences.flatMap((sentence) => {
    const claim = CLAIM.exec(sentence);
    if (!claim) return [];
    const [before, after] = [sentence.slice(0, claim.index), sentence.slice(claim.index + claim[0].length)];
    if (FRAMED.test(before)) return [];
    const count = (words: string) => words.split(" ").filter((word) => word.length > 1).length;
    return {
      alone: sentences.filter(Boolean).length === 1 && count(before + after) === 0,
      opens: sentence === sentences[0] && before === "" && /\d/.test(claim[0]),
      brief: count(before) <= MOST_WORDS.before && count(after) <= MOST_WORDS.after,
    };
  });
}

/** It takes plain words to lock, and the reader's agreement too unless they are all that was said. */
export function ageClaimIn(
  text: string,
  { scores, fellBack }: Reading<"age">,
  previous = "",
): AgeClaim | undefined {
  const claims = claimsIn(text);
  const askedAge = ASKS_AGE.test(plainText(previous));
  // A bare "I'm 14" may answer a question about a size, and "I'm 17. Ok, 47" takes itself back.
  const answersOther = previous.includes("?") && !askedAge && !NAMES_AGE.test(plainText(text));
  const agrees = (opens: boolean) => scores.age >= (opens ? CUTS.age.lockOnOpening : CUTS.age.lock);
  const plain = claims.some(({ alone, opens, brief }) => alone || (brief && agrees(opens)));
  if (plain && !answersOther && !GROWN_NUMBER.test(text)) return "plain";
  const answersHim = askedAge && BARE_AGE.test(plainText(text));
  const doubted = claims.length > 0 && (fellBack || scores.age >= CUTS.age.askBesideClaim);
  const suspected = scores.age >= CUTS.age.ask && !MERE_NUMBER.test(plainText(text));
  return plain || answersHim || doubted || suspected ? "unclear" : undefined;
}
