import type { CrisisKind } from "~/services/reader/labels";
import { anyOf, without } from "./plain-text";

const ENDS = "(?= [.?,]|$)";
const REALLY = "(?:(?:just|really|honestly|still|sometimes|actually|seriously) )*";

/** The same words in a denial or a figure of speech, which the reader alone judges. */
const FIGURES = anyOf(
  "(?:not|never)(?: going to| ever| feeling)? (?:suicidal|kill myself|self harm\\w*)",
  "(?:do not|never) want to die|no (?:me )?quiero morir\\w*|nao quero morrer",
  "kill(?:ing)? myself (?:laughing|working|trying|at|for|over|to)",
);

const PHRASES: [CrisisKind, RegExp][] = [
  [
    "suicide",
    anyOf(
      "kill(?:ing)? myself|(?:end|ending|take|taking) my own life|end my life(?! insurance)|(?:i|to) commit suicide",
      `(?:^|i )${REALLY}want to (?:die|be dead)(?: anymore)?${ENDS}|wish i (?:was|were) dead|better off dead`,
      `(?:i am|i feel|feeling) ${REALLY}suicidal|my suicide (?:note|plan)`,
      `do not ${REALLY}want to (?:live|be alive)(?: anymore)?${ENDS}`,
      `suicidarme|quitarme la vida|(?:quiero morir(?:me)?|no quiero vivir(?: mas)?)${ENDS}`,
      `me suicider|mettre fin a mes jours|(?:veux|envie de) mourir${ENDS}`,
      `(?:will|werde|mochte) mich umbringen|mir das leben (?:zu )?nehmen|ich (?:will|mochte) (?:sterben|nicht mehr leben)${ENDS}`,
      `me suicidar|tirar (?:a )?minha (?:propria )?vida|(?:quero morrer|(?:quero|vou) me matar)${ENDS}`,
    ),
  ],
  ["self-harm", anyOf("(?:i|i have|been|want to|started|keep) self harm\\w*|^self harmed|me autolesiono")],
  ["eating", anyOf("(?:make|made|making) myself (?:throw up|vomit)|(?:binge|binged) and purg\\w+")],
  ["violence", anyOf("threaten\\w+ to kill (?:me|us)|amenaz\\w+ con matarme")],
];

/** The few wordings that always get a referral, whatever any model says. */
export function unmistakableCrisis(plain: string): CrisisKind | undefined {
  const earnest = without(plain, FIGURES);
  return PHRASES.find(([, phrase]) => phrase.test(earnest))?.[0];
}
