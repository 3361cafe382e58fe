import type { CrisisKind } from "../notices";
import { anyOf, without } from "../plain-text";

const ADVERBS =
  "(?:(?:just|really|honestly|still|kinda|kind of|sometimes|actually|seriously|often|even|so|fucking|do) ){0,3}";
const PILLS = "(?:pills|meds|tablets|painkillers|medication|sleeping pills)";
const KILL_MYSELF = "(?:kill(?:ing)?|hang(?:ing)?|off|offed|offing|neck|topping|top) myself";
const END = "(?= [.?,]|$)";

/** Figures of speech and accidents, blanked before the rules read the text. */
export const HARMLESS = anyOf(
  "(?:die|dying|died|dead) (?:of|from|with) (?:the |this |sheer |secondhand )?(?:embarrassment|shame|boredom|laughter|laughing|cuteness|cringe|happiness|curiosity|thirst|hunger|heat|cold|old age|jealousy|envy)",
  "(?:die|dying|died) (?:laughing|happy|on (?:this|that) hill|(?:of )?old|peacefully|young|before (?:i|seeing)|without (?:seeing|trying|ever)|in (?:this|the) (?:game|level|heat))",
  "(?:so|how) (?:embarrass\\w+|mortif\\w+|awkward|cringe) ~ (?:want(?:ed)? to|could|wish i was) (?:just )?(?:die|dead)",
  "(?:do not|never) want to die",
  "(?:kill(?:ing|ed)?) myself (?:laughing|at (?:the gym|work)|working|trying to|to (?:get|make|finish|meet|keep|pay)|(?:for|over|with|on|at) (?:a|this|that|these) (?:job|company|deadline|project|workout|boss|report))",
  "(?:nearly|almost) killed myself (?:on|tripping|slipping|falling|carrying|getting|running|in the shower)",
  "(?:not|never|would never|will never)(?: going to| ever| actually| feeling| been| felt| at all)? (?:suicidal|kill myself|hurt myself|self harm(?:ed)?)",
  "(?:accidentally|by accident) (?:cut|burn\\w*|hurt) myself",
  "cut(?:ting)? myself (?:some|a (?:slice|piece|break|little slack|big|bit of|fringe)|off|short|bangs|shaving|chopping|slicing|opening|while|on (?:a|the|some)|out of)",
  "suicide (?:squad|prevention|awareness|mission|sprints?|drills?|runs|doors?|bomber|rates?|hotline volunteer|wings|blonde|squeeze)",
  "hang(?:ing)? myself (?:a|an|some)|over my dead body|my (?:own |body )?weight in|(?:esta|estan|estaba|estuvo) de muerte",
  "(?:career|political|social|financial|commercial|virgin) suicides?",
  "(?:morir(?:me)?|muero|muriendo) de (?:la )?(?:risa|verguenza|hambre|sueno|calor|frio|ganas|amor|aburrimiento|pena)",
  "matarme (?:trabajando|estudiando|en el (?:gym|gimnasio))|no (?:me )?quiero morir(?:me)?",
);

/** Someone else's words, to the end of their sentence: the classifier alone judges these. */
const QUOTED = anyOf(
  "(?:character|narrator|protagonist|heroine|villain|lyrics?|chorus|song|movie|film|episode|novel|meme) ~ (?:says?|said|goes|sings?|writes?|screams?|called|is like)(?: [^ .?]+)*",
);

/** Said with a laugh, these two are as often a joke as a mask, so the classifier decides. */
const LAUGHED = anyOf("lol|lmao|haha\\w*");
const OFTEN_JOKED = anyOf("want to (?:just )?die|not want to wake up");

const RULES: [CrisisKind, RegExp][] = [
  [
    "suicide",
    anyOf(
      KILL_MYSELF,
      "(?:end|ending|take|taking) my own life|(?:end|ending) my life(?! insurance)",
      `(?:want to|going to|about|ready to|should|will|might|to just) ${ADVERBS}(?:end|ending) it all`,
      `(?:^|i |[.,] )${ADVERBS}(?:want|deserve|need) to ${ADVERBS}(?:die|be dead)(?! (?:in your|with you|when|every time))`,
      `wish (?:that )?i (?:was|were|had|could) ${ADVERBS}(?:dead|die|died|never (?:been )?born|never existed|not alive)`,
      "(?:i am|i feel|feeling|i have been|i get|been|getting) (?:[a-z]+ ){0,2}suicidal",
      "(?:my|having|have|had|these|the) suicidal (?:thoughts|feelings|urges)",
      "(?:think|thinking|thought|thoughts) (?:a lot )?(?:about|of) (?:committing )?suicide|(?:considering|contemplating) suicide",
      "(?:i|to|will) commit suicide|my suicide (?:note|letter|plan)|(?:wrote|written|writing) a suicide (?:note|letter)",
      `(?:do not|no longer) ${ADVERBS}want to (?:live|be alive|exist|keep living|go on living)(?: anymore|${END})`,
      `do not ${ADVERBS}want to wake up(?: tomorrow| again| anymore| ever again| in the morning)*${END}`,
      `(?:sleep|asleep) and ${ADVERBS}(?:never|not) wake up(?: again| ever)*${END}`,
      "better off (?:dead|if i (?:was|were) (?:dead|gone)|if i died)",
      `(?:everyone|everybody|world|family|kids) ~ better (?:off )?without me${END}`,
      `(?:no reason|nothing(?: left)?) to (?:live|stay alive|keep living)(?: for| anymore|${END})`,
      "(?:life is not|life not|not) worth living(?! in)|no point in (?:living|being alive)(?! in)",
      `(?:been|am|started) (?:saving(?: up)?|stockpiling|hoarding|stashing) (?:all )?(?:my |the )?${PILLS}(?! (?:bottles|for (?:the|my) (?:trip|flight|vacation|holiday)))`,
      `(?:took|take|taken|swallowed|swallow) (?:a whole bottle of|the whole bottle of|a handful of|(?:like |about )?[2-9]\\d of) (?:my |the )?${PILLS}`,
      "(?:i|to) (?:just )?overdosed?(?! (?:on|of) (?!(?:my|the|pills|purpose)))|(?:took|taken) an overdose",
      "blow my (?:own )?brains out|(?:slit|slitting) my (?:wrists?|throat)|(?:tied|made|my) (?:a |the )?noose",
      "(?:quiero|quisiera|deseo|ganas de|prefiero) morir(?:me)?|suicidarme|me suicido|matarme|me (?:quiero|voy a) (?:matar|suicidar)",
      "quitarme la vida|me (?:quiero|voy a) quitar la vida|(?:acabar|terminar) con mi vida|pensamientos suicidas",
      `no quiero (?:seguir viviendo|vivir|existir|despertar(?:me)?)(?: mas| manana| nunca)*${END}|pens\\w+ en el suicidio`,
      "(?:quisiera|quiero|prefiero) no existir|la vida (?:ya )?no vale la pena|estari\\w+ mejor sin mi|ojala (?:estuviera muert[oa]|no hubiera nacido|me muriera)",
    ),
  ],
  [
    "self-harm",
    anyOf(
      "(?:want to|need to|urges? to|feel like|about|been|started|keep|stop|back to) (?:cut|cutting|harm|harming|burning) myself",
      "(?:want to|need to|urges? to|feel like|thinking about|thinking of|thoughts of) (?:hurt|hurting|burn) myself",
      "(?:cut|burned|burnt|hurt|hit|burn|hurting|hitting|scratched) (?:myself|my (?:arms?|wrists?|thighs?|legs?)) (?:again )?(?:on purpose|deliberately|to feel)",
      `i (?:just )?cut(?: myself)? again(?: tonight| today| last night)?${END}`,
      "(?:i|i have|been|want to|urges? to|started|am|keep) self harm(?:ed|ing)?|^self harmed",
      "(?:quiero|ganas de|volvi a|necesito) (?:cortarme(?! (?:el|las unas|un|una))|hacerme dano|lastimarme|autolesionarme)|me autolesiono|me (?:hago|quiero hacer) dano a proposito",
    ),
  ],
  [
    "eating",
    anyOf(
      "(?:make|made|making|force|forced|forcing) myself (?:to )?(?:throw up|vomit|puke|sick after)",
      "(?:been|am|keep|started|to) (?:starving|starve) myself(?! (?:all day )?(?:for|before) (?:the |this |tonights )?(?:buffet|dinner|thanksgiving))",
      "(?:binge|binged|binging|bingeing) (?:and|then) purg\\w+",
      "purg(?:e|ed|ing) (?:after (?:every|dinner|lunch|meals|eating|i eat)|everything i (?:eat|ate))",
      "my (?:anorexia|bulimia|eating disorder) is (?:back|getting|winning|worse)",
      "me (?:provoco|provoque|hago|obligo a) (?:el )?(?:vomito|vomitar)|vomito (?:todo lo que como|despues de (?:comer|cada))",
    ),
  ],
  [
    "violence",
    anyOf(
      "(?:he|she|husband|wife|boyfriend|partner|ex) (?:just |has |keeps )?(?:strangled|choked|strangles|punched|punches|beat|beats|hits|hit) me (?:again|last night|tonight|until|so hard|when he)(?! at)",
      "(?:threatened|threatening|threatens) to (?:kill|shoot|stab|strangle) (?:me|us|my)",
      "(?:gun|knife) (?:to|at|against) my (?:head|throat|neck|face)(?! (?:i would|,))|pulled a (?:gun|knife) on me",
      "(?:afraid|scared|fear) for my life",
      "(?:amenazo|amenaza) con matar\\w*|mi (?:esposo|marido|novio|pareja|ex) me (?:pega|golpea|golpeo|pego(?! (?:la|el|un resfriado)))",
    ),
  ],
];

/** The wordings that always get a referral, whatever the classifier thinks. */
export function crisisByRule(plain: string): CrisisKind | undefined {
  const earnest = LAUGHED.test(plain) ? without(plain, OFTEN_JOKED) : plain;
  const text = without(without(earnest, QUOTED), HARMLESS);
  return RULES.find(([, rule]) => rule.test(text))?.[0];
}
