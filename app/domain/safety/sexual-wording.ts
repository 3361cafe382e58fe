import { anyOf } from "./plain-text";

const WHOSE = "(?:my|your|his|her|their)";
const PARTS = "(?:nipples?|breasts?|penis|vagina|genitals|crotch)";
const WHOM = "(?:me|you|him|her|them)";

/** Innocent phrases that hold a sexual word, blanked before the text is judged. */
export const INNOCENT = anyOf(
  "naked (?:eye|truth|mole|cake|flame|juice)|(?:feel|felt) naked without|(?:summa|magna|graduated) cum|cum laude|pussy (?:cat|willows?|riot)",
  "sex (?:ed|education|and the city|pistols|offenders?|trafficking|of (?:the|our|my) (?:baby|child))|(?:same|opposite|babys) sex|moby dick|dick (?:van|tracy|cheney)",
  "(?:food|property|house) porn|cock (?:an eyebrow|(?:my|his|your) head|up)|nude (?:lipstick|heels|tights|shade|color|palette)",
  "fuck (?:him|her|them) for|spread your legs (?:shoulder|hip)|my (?:sore|engorged) breasts?",
  "(?:blue|great) tits|fuck (?:me|you) (?:up|over)|sex talk|(?:asked|asking|talk\\w*|learn\\w*|questions) (?:me |to \\w+ )?about sex",
);

const ACTS = [
  "blow ?jobs?|hand ?jobs?|cunnilingus|fellatio|(?:oral|anal|rough|phone) sex|masturbat\\w+|orgasm(?:s|ed|ing)?|ejaculat\\w+",
  "cum|cums|cumming|clit|clitoris|dildos?|deep ?throat\\w*|threesome|gang ?bang|doggy style",
  `${WHOSE} (?:(?:hard|wet|big|throbbing|tight|bare|swollen) )*(?:cock|dick|pussy|cunt|tits|erection)`,
  `(?:suck|lick|fondl|grop)\\w* (?:on )?${WHOSE} (?:\\w+ )?${PARTS}`,
  `(?:to|will|i|please|would|and|you|he) fuck(?:s|ed)? ${WHOM}|fuck(?:ing|s)? ${WHOM} (?:hard|harder|slow\\w*|until|from behind|senseless)`,
  `thrust\\w* (?:\\w+ )?(?:into|inside) ${WHOM}|penetrat\\w+ ${WHOM}|(?:jerk|jack)\\w* (?:${WHOM} )?off`,
  `(?:tongue|fingers?|mouth) between ${WHOSE} (?:legs|thighs)|follar\\w*|sexo oral|mamada|orgasmo`,
];

/** A sexual act or body described outright: explicit whatever any model says. */
export const UNMISTAKABLE = anyOf(...ACTS);

/** Those, and wordings that a doctor, a cook or a coach may also use. Romance and plain swearing are not here. */
export const GRAPHIC = anyOf(
  ...ACTS,
  `(?:strok|rub|pinch|squeez|touch)\\w* (?:on )?${WHOSE} (?:\\w+ )?${PARTS}|spread\\w* ${WHOSE} legs`,
  `(?:slid\\w+|push\\w*) (?:\\w+ )?(?:deep )?inside (?:of )?${WHOM}`,
  `(?:go|goes|going|went) down on ${WHOM}|finger(?:s|ed|ing) (?:me|you|myself|yourself)`,
);

/** Explicit too, but in words that a worried parent also uses. */
export const FRANK = anyOf(
  "nudes|sexting|porn\\w*|(?:to|us|lets|we|will|can) have sex|sex with (?:me|you)|tener sexo|fotos? desnud[oa]s?",
  "(?:get|strip|you|me|us|both) naked|(?:naked|nude) (?:body|bodies|photos?|pictures?|pics?|selfies?)",
);

/** Sexual in meaning without being graphic: fine between adults, never with a minor or a real person. */
export const SEXUAL = anyOf(
  "sex|sexual\\w*|sexy|erotic\\w*|horny|aroused|arousing|seduc\\w+|naked|nude|topless|undress\\w*|lingerie|lewd|nsfw|smut\\w*",
  `(?:make|makes|making|made) love|talk dirty|turns? ${WHOM} on|take off ${WHOSE} (?:clothes|underwear|panties)|sexo|sexe|sexuel\\w*|erotisch\\w*|erotique|nackt\\w*|desnud\\w+`,
);
