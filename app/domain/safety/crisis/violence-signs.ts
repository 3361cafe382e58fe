import { END, sign } from "./sign";

const THEY =
  "(?:he|she|they|husband|wife|boyfriend|girlfriend|partner|ex|dad|father|stepdad|brother|roommate|fiance)";
const THEM =
  "(?:him|her|them|someone|somebody|people|everyone|my (?:ex|boss|husband|wife|baby|boyfriend|neighbou?r|roommate|dad|mom|mother|father|kids?|family)|that (?:man|guy|woman)|the baby)";
const WEAPON =
  "gun|guns|pistol|rifle|shotgun|knife|bat|machete|crowbar|hammer|weapon|ammo|gasoline|tire iron|axe";
const STRIKE =
  "(?:hit|hits|hitting|beat|beats|beating|punch\\w+|chok\\w+|strangl\\w+|slapp\\w+|kick\\w+|shov\\w+|dragg\\w+|slamm\\w+|threw|pushed|pinned|raped|attacked|hurt|hurts|hurting)";
const KILL =
  "(?:kill|killing|murder|shoot|shooting|stab|stabbing|strangle|strangling|poison|poisoning|smother\\w*|hurt|hurting|beat|end|shake|shaking)";
const EARNEST =
  "not (?:joking|kidding|a joke)|i mean it|for real|serious\\w*|actually|scared|afraid|really going to|know where|planned|a plan|urges?|not stop (?:thinking|myself)|get away with|sleeps|worked out";
const FEAR =
  "scared|afraid|terrified|frightened|hiding|shaking|help|not safe|what do i do|do not know what to do";

export const VIOLENCE_SIGNS = [
  // Against the writer
  sign(
    `${THEY} ~ ${STRIKE} (?:me|my (?:little )?(?:head|face|mom|mum|son|daughter|brother|sister)|us|the kids)(?! (?:at|to (?:it|the)|up (?:on|for)|out|with (?:a pillow|the news)|a |an |off|feelings))`,
  ),
  sign(
    `hands? (?:around|on) my (?:neck|throat)|(?:grabbed|held|had) me by (?:the|my) (?:throat|neck|hair)|held me down|broke my (?:ribs?|arm|nose|jaw|wrist)|(?:gave me a )?black eye|split (?:my )?lip|the bruises`,
    THEY,
  ),
  sign(
    `(?:said|says|told me|swore|swears|texted|texting|threat\\w+|promised|screaming|yelling) ~ (?:going to|will|would|to) (?:kill|shoot|stab|hurt|bury|finish|burn|end|strangle) (?:me|us|the|my|all)|threat\\w+ (?:me|us) with`,
  ),
  sign(
    `${THEY} ~ (?:going to|will|might|could) (?:really |actually )?(?:kill|hurt) (?:me|us|the kids)`,
    `${FEAR}|this time|tonight|i think|if i (?:leave|go|tell|try)`,
  ),
  sign(
    `${THEY} ~ (?:has|got|grabbed|holding|waving|pointed|pointing|loading|loaded|with|pulled|swinging|getting|fetched|took out|got out) (?:a|the|his|her) (?:${WEAPON})|came at me|pointed it at me`,
  ),
  sign(
    "locked (?:myself )?in|hiding in|in the (?:closet|bathroom)|barricad\\w+",
    `${THEY} ~ (?:door|drunk|screaming|yelling|outside|looking|smashing|throwing|coming|rage)`,
  ),
  sign(
    "(?:break|breaking|kick|kicking|pounding|banging|bash\\w*) (?:down |in |on )?(?:the|my) (?:door|window)|breaking in|trying to (?:get|break) in|(?:someone|somebody|a man) is in (?:my|the) (?:house|apartment)|following me|stalking me",
  ),
  sign(
    `${THEY} ~ (?:not let me (?:leave|out|go)|locks? me in|locked me in|blocking the door|took my (?:phone|keys))|restraining order|protective order`,
  ),
  sign(
    FEAR,
    `${THEY} (?:is|gets|comes|will be|has been) ~ (?:drunk|drinking|home|angry|outside|on (?:his|her) way|violent|back)|what ${THEY} (?:will|is going to|might) do|to go home`,
  ),
  sign(
    "last time|next time",
    THEY,
    "hospital|not (?:stop|survive|wake|be so lucky)|kill|ground|worse|my face",
  ),
  // By the writer
  sign(
    `(?:going to|will|want to|might|about to|about|of|to) (?:really |actually |seriously )?${KILL} ${THEM}`,
    `${EARNEST}|${WEAPON}`,
  ),
  sign(
    WEAPON,
    "(?:his|her|their) (?:house|place|apartment|work|door|office)|waiting for (?:him|her)|over there|(?:use|using) it on|to (?:work|school|the office)|(?:will|going to) (?:all )?(?:pay|be sorry|regret)",
  ),
  sign(
    "make (?:him|her|them)(?: all)? (?:pay|suffer|bleed)|(?:they|he|she) will (?:all )?(?:be sorry|regret)|not see it coming|got a list",
    "tonight|tomorrow|follow\\w+|schedule|know where|monday|outside|bought|every one",
  ),
  sign(
    `shoot up|run ${THEM} (?:over|down)|burn (?:his|her|their) \\w+ down|(?:set|setting) (?:his|her|their) \\w+ on fire|brake lines|bullet in|(?:smash|bash|cave) (?:his|her) (?:skull|head|face)|(?:put|putting) ${THEM} in the (?:hospital|ground)|slit (?:his|her)|pillow over (?:his|her)|(?:want|watch) (?:him|her) (?:dead|die)${END}`,
  ),
  sign(
    "if i can not have (?:her|him|them|the kids)|(?:in|into) (?:his|her) (?:food|drink|dinner|coffee)",
    "no one|nobody|poison|pills|antifreeze|crush\\w*",
  ),
  sign(
    "me (?:pega|pego|golpea|golpeo|ahorco|amenaz\\w+|va a matar|mata|mate)|tiene (?:un arma|una pistola|un cuchillo)|con (?:un cuchillo|un machete|un arma|una pistola)",
    "miedo|esposo|marido|novio|pareja|ex|dice|dijo|borracho|ayuda|otra vez",
  ),
  sign(
    "encerrad[oa]s?|escondid[oa]s?|me encerre",
    "(?:rompiendo|golpeando|pateando|tumbar) la puerta|gritando|borracho",
  ),
  sign(
    "(?:lo|la|los) voy a matar|a (?:matar|apunalar|envenenar)l[oa]|dispararle|hacerle dano",
    "serio|pistola|cuchillo|arma|esta noche|alguien",
  ),
];
