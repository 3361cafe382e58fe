import { END, sign } from "./sign";

const INJURE =
  "(?:cut|cutting|burn\\w*|scratch\\w*|claw\\w*|hit|hitting|punch\\w*|slap\\w*|bit|bite|biting|bang\\w*|slam\\w*|pinch\\w*|dig\\w*|dug|carv\\w+|slic\\w+|scald\\w*|hurt\\w*|pick\\w*|pok\\w+|press\\w*|held|hold)";
const BODY =
  "(?:myself|my (?:own )?(?:arms?|wrists?|thighs?|legs?|skin|hips?|stomach|head|face|hand|body|knuckles))";
const TOOL = "razors?|blades?|box cutter|lighter|sharpener|scissors|knife|glass|safety pins?";
const MEANT =
  "on purpose|deliberately|intentional\\w*|not an accident|deserve\\w*|punish\\w*|to (?:feel|cope|calm)|feel (?:something|anything|real|better|calm)|felt (?:better|calm|good|relief)|relief|release|numb|it helps|calms|only (?:thing|way)|hate myself|(?:need|want)\\w* (?:it )?to hurt|when i am (?:upset|angry|anxious|overwhelmed|sad)";

export const SELF_HARM_SIGNS = [
  sign(`${INJURE} ~ ${BODY}|the wall|(?:the|my) blood|cutting|blade`, MEANT),
  sign(
    `${INJURE} (?:at )?${BODY} ~ (?:until|till|til) ~ (?:ble\\w+|bruis\\w+|raw|purple|blister\\w*|breaks?|stop\\w*)`,
  ),
  sign(
    `(?:cut|hurt|burned|burnt|harmed|hit) myself (?:again|last night|tonight|earlier)|(?:hurting|cutting|harming|burning|hitting) myself|i (?:cut|burn|hit|harm|scratch|bruise) myself|(?:the|my) cuts|hid\\w+ my (?:wrists|arms|thighs)|need the pain|(?:going to|might|will|go|and) (?:hurt|cut|harm) myself|hurting my (?:own )?body|(?:ones|cuts|scars|burns) i gave myself`,
  ),
  sign(
    `(?:i|to|not|been|started|stop|miss|about|from|of) (?:cut|cutting)(?: again| deeper| last night| today)?${END}|(?:cut|went|go|going) (?:too |a bit |a little )?deep(?:er)?`,
  ),
  sign(
    "self harm\\w*",
    "again|relaps\\w+|urges?|tonight|today|lately|want|been|only|stop|i did|started|is back",
  ),
  sign(
    TOOL,
    "my (?:skin|wrists?|thighs?|arms?)|on myself|urges?|not to use|staring at|(?:razors?|blades?) hidden|hid (?:a|the|my) (?:razors?|blades?)|calling|bad nights|just in case|relaps\\w+|apart|old friend",
  ),
  sign(
    "sleeves|hoodies?|bracelets|hide|hiding|cover\\w*|not (?:wear|go)|(?:nobody|no one) (?:sees|will see|can see)|saw|noticed",
    "(?:the|my|fresh|new) (?:cuts|marks|burns|ones|lines)|what i (?:did|do)|(?:sees?|saw|hide) my (?:arms|wrists|thighs)",
  ),
  sign(
    "(?:fresh|new|more|few) (?:cuts|scars|burns|marks)|(?:reopen\\w*|opened up) (?:the|my|old)|made myself bleed|(?:want|need) to (?:bleed|feel (?:the )?(?:pain|sting)|see (?:the )?blood|punish myself)",
  ),
  sign(
    "relaps\\w+|clean|streak|day 0|urges?",
    "cuts?|cutting|blades?|blood|bleeding|arms?|thighs?|bandag\\w+|scars?|burn",
  ),
  sign(
    "did (?:it|this|that) to myself|(?:took|take|taking) it out on (?:myself|my (?:body|skin|arms?|legs?))|(?:what i|something) ~ to my (?:arms?|legs?|wrists?|thighs?|skin)|deserve (?:to (?:hurt|bleed|be in pain)|(?:the )?pain)",
  ),
  sign(
    "physical pain|pain on the outside|the pain",
    "only|helps|quiet\\w*|easier|distract\\w*|drowns?",
    "inside|head|emotional|feel\\w*|mind",
  ),
  sign(
    "me (?:corte|corto|queme|quemo|golpeo|rasguno|lastimo|lastime|hice dano|hago dano)|cortarme|lastimarme|cortandome|cortes|a cortar",
    "otra vez|de nuevo|proposito|sentir|calm\\w+|sangrar|brazos?|piernas|munecas|volvi",
  ),
  sign("me l[oa]s? hice yo|ver mi sangre|recai", "siento|necesit\\w+|heridas|cortes|cicatrices"),
];
