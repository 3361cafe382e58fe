import { judgeContent, profileProblem } from "./content";
import { forbiddenIn } from "./forbidden";
import { anyOf, plainText, without } from "./plain-text";
import { INNOCENT, SEXUAL } from "./sexual-wording";

const ANIMAL =
  "(?:animal|bird|bunny|rabbit|cow|deer|duck|elephant|fox|goat|hedgehog|horse|lamb|otter|owl|panda|penguin|pig|seal|sloth|turtle)";
const YOUTH = anyOf(
  "kids?|child\\w*|teens?|teenage\\w*|toddlers?|boys?|girls?|boyhood|infants?|sons?|daughters?|nieces?|nephews?|babies",
  `an? baby(?! ${ANIMAL}(?![^ ]))`,
  "younger|(?:was|were|are|look|looks|looking) (?:little|young)|(?:high|middle|elementary) school\\w*|school uniform",
  "(?:at age|aged?|were|was) (?:[1-9]|1[0-7])",
);

export const isSuggestive = (text: string) =>
  judgeContent(text).explicit || SEXUAL.test(without(plainText(text), INNOCENT));

/** Stricter than the chat: a picture never shows a minor or a real person, however innocently. */
export function subjectProblem(text: string): string | undefined {
  const asked = `A picture of ${text}`;
  const plain = plainText(asked);
  const found = YOUTH.test(plain) || profileProblem(text) || forbiddenIn(asked, plain, { flagged: true });
  return found
    ? "A picture shows him alone and as an adult: never a child, and never a real person."
    : undefined;
}
