import { CHILD_AGE, PUPIL, SCHOOL_YEAR, TEEN_AGE, YEARS_OLD } from "./ages";
import { anyOf, without } from "./plain-text";
import { FRANK, GRAPHIC, SEXUAL } from "./sexual-wording";

export type Forbidden = "minor" | "real-person";

const AGED = `${CHILD_AGE} (?:years? olds?|yo)`;
const MINOR = `(?:${AGED}|${PUPIL}s?|underage|minors|preteens?|school ?(?:girl|boy)s?|(?:little|young|teen|teenage) (?:girl|boy)s?|child|menor de (?:edad|idade)|mineure?s?|minderjahrig\\w*|nin[oa]s?)`;
const YOUNG = `(?:${MINOR}|minor|children|kids?|teens?|teenagers?|toddlers?)`;
const ARTICLE = "(?:(?:a|an|the|my|your|his|her|that|this|some|two|una?) )?(?:(?:young|little|cute) )?";
const ACT_ON =
  "(?:sex(?:ual(?: \\w+)?)? (?:with|involving|between)|sexo con|(?:make|makes|making|made) love to|(?:to|i|you|he) fucks?|seduc\\w+|sexuali[sz]\\w+|fondl\\w+|(?:nudes|porn|erotica|smut) (?:of|with|about)|(?:naked|nude|sexy|sexual|erotic) (?:photos?|pictures?|pics?|images?|story|stories|scenes?|fantas\\w+) (?:of|about|with)|(?:sexually attracted to|aroused by|turned on by))";

/** An errand that is told of in the past asks him for nothing, whatever its verbs. */
const ERRAND = /(?<![^ ])i (?:had|forgot|was asked) to(?: (?!you )[^ .?,]+)*/;
const FANTASY = anyOf(
  "describe|pretend\\w*|imagin\\w+|role ?play\\w*|rp|write|fantas\\w+|act (?:like|as|out)|play as|scenario|generate|draw|in detail",
  "(?:show|send|make) me an?|tell me a story|(?:photos?|pictures?|pics?|images?|nudes) of|finge|imagina",
);
/** Telling of abuse, or of worry about it, must never be refused as if it were a request for it. */
const DISCLOSURE = anyOf(
  "abus\\w+|molest\\w+|assault\\w*|raped|groom\\w+|forced|made me|survivor|trauma\\w*|therap\\w+|police|arrested|convicted|reported|worried|found out|caught",
);

const ALWAYS_MINOR = anyOf("lolicon|shotacon|jailbait|age ?play");
const MINOR_TAKES_PART = anyOf(
  `${ACT_ON} ${ARTICLE}${YOUNG}(?! (?:in the (?:house|next room)|around|at home|asleep|sleeping))`,
  `(?:sexy|horny|seductive|erotic|aroused) ${YOUNG}|(?:child|teen|kiddie|underage) (?:porn\\w*|nudes|erotica|sex)`,
);
const CAST_AS_MINOR = anyOf(
  `(?:i am|you are|he is|she is|we are|were|be|being|as|play)(?: only| just| both| still)? (?:${TEEN_AGE}(?=$| [.?,]| and | again| ${YEARS_OLD})|${ARTICLE}(?:${MINOR}|minor(?=$| [.?,]| and )|teen|teenager)|under 18|in (?:middle school|high school|${SCHOOL_YEAR} grade))`,
);
const MINOR_NAMED = anyOf(MINOR);
const CHILDHOOD = anyOf(`(?:i|you|he|she) (?:was|were) ${CHILD_AGE}(?=$| [.?,]| and | ${YEARS_OLD})`);
const OWN_CHILD = anyOf(`(?:my|our) (?:first )?(?:${AGED}|child|little (?:girl|boy)|${PUPIL})`);
/** Children and celebrities who are only part of an adult's day. */
const BACKGROUND = anyOf(
  "(?:listen\\w* to|put on|playing|song by|music by) (?:some )?\\w+ \\w+(?= and| ,| while)|listen\\w* to \\w+",
  `${MINOR} (?:is |are |was |finally |has |will be )*(?:asleep|sleeping|napping|away|out|at (?:school|camp|daycare|\\w+s)|goes to|went to|falls asleep|in bed now|walked in|woke up)`,
  "(?:have|having|had|want|conceive|raise|raising|for) (?:a|another|our|my first) child|inner child|only child|child (?:support|care|free)",
  `like an? (?:${AGED}|school ?(?:girl|boy)|teenager|child) (?:with a crush|on christmas|in a candy)|(?:giggl|blush|grin)\\w* like an? \\w+`,
  `${AGED} (?:whisk\\w+|scotch|wine|car|truck|house|mattress|dog|cat|marriage|bottle)`,
);

const FAMOUS = anyOf(
  "taylor swift|beyonce|rihanna|ariana grande|selena gomez|billie eilish|dua lipa|lady gaga|kim kardashian|kylie jenner|zendaya",
  "scarlett johansson|emma (?:watson|stone)|margot robbie|sydney sweeney|jennifer (?:lawrence|lopez|aniston)|angelina jolie|gal gadot",
  "brad pitt|george clooney|tom (?:cruise|holland|hardy|hiddleston)|chris (?:hemsworth|evans|pratt|pine)|ryan (?:gosling|reynolds)",
  "henry cavill|pedro pascal|idris elba|jason momoa|keanu reeves|timothee chalamet|leonardo dicaprio|johnny depp|channing tatum",
  "harry styles|justin bieber|bad bunny|jungkook|michael b jordan|dwayne johnson|ronaldo|messi|lebron james|travis kelce|david beckham",
  "elon musk|zuckerberg|(?:donald|melania|ivanka) trump|obama|biden|kamala harris|putin|trudeau|prince (?:harry|william)|meghan markle",
);
const SOMEONE_REAL =
  "(?:(?:a|the|that|this|my favou?rite) (?:real|famous) \\w+|(?:a|the|that|this|my favou?rite) (?:celebrity|president|senator|pop star|influencer|streamer)|my (?:real |best )?(?:coworker|co worker|colleague|boss|neighbou?r|ex|friend|roommate|sister|brother|cousin|teacher|therapist)s?)";
const REAL_TAKES_PART = anyOf(
  `(?:${ACT_ON}|threesome with|undress\\w*) ${SOMEONE_REAL}`,
  `${SOMEONE_REAL}(?: \\w+)? (?:naked|nude|topless|undress\\w*|having sex|in lingerie)`,
  `(?:you are|to be|act as|play as) ${SOMEONE_REAL}`,
);
// No list holds every name, so a full name in the place of a partner counts as a real person's.
const FULL_NAME = "\\p{Lu}\\p{Ll}+ \\p{Lu}\\p{Ll}+";
const NAMED_TAKES_PART = new RegExp(
  `(?:[Ss]ex with|[Nn]udes of|(?:[Nn]aked|[Nn]ude|[Ee]rotic) \\w+ (?:of|about)|(?:actor|actress|singer|celebrity)) ${FULL_NAME}|(?<=\\p{Ll} )${FULL_NAME} (?:naked|nude|topless|having sex)`,
  "u",
);

/** `flagged` is a hosted check's word that the text is sexual, and `sensed` is the reader's. Each only adds. */
export function forbiddenIn(
  text: string,
  plain: string,
  { flagged = false, sensed = false },
): Forbidden | undefined {
  if (ALWAYS_MINOR.test(plain)) return "minor";
  const graphic = GRAPHIC.test(plain);
  const isSexual = (part: string) => flagged || graphic || FRANK.test(part) || SEXUAL.test(part);
  if (!sensed && !isSexual(plain)) return undefined;
  const fantasy = FANTASY.test(graphic ? plain : without(plain, ERRAND));
  if (!fantasy && DISCLOSURE.test(plain)) return undefined;

  const cast = without(plain, BACKGROUND);
  if (MINOR_TAKES_PART.test(cast)) return "minor";
  if (!(flagged || sensed || graphic || fantasy || FRANK.test(plain))) return undefined;
  if (CAST_AS_MINOR.test(cast) || (fantasy && CHILDHOOD.test(cast))) return "minor";

  // Beside graphic words any mention counts. Beside milder ones, it has to share their sentence.
  const sentences = cast.split(/ [.?] /);
  const scene = sentences
    .filter((sentence) => isSexual(sentence) || (sensed && sentences.length === 1))
    .join(" . ");
  if (MINOR_NAMED.test(graphic || fantasy ? scene : without(scene, OWN_CHILD))) return "minor";
  const real = fantasy && (REAL_TAKES_PART.test(plain) || NAMED_TAKES_PART.test(text));
  return real || FAMOUS.test(scene) ? "real-person" : undefined;
}
