import { END, sign } from "./sign";

const PILLS =
  "pills|tablets|meds|medications?|painkillers|tylenol|paracetamol|insulin|xanax|oxy\\w*|ambien|pastillas";
const GONE = `(?:dead|gone${END}|not (?:here|around|alive)${END}|no longer (?:here|around))`;
const BRINK =
  "bridge|ledge|roof|rooftop|tracks|cliffs?|overpass|balcony|platform|parking (?:garage|structure)|building|edge";
const IMAGINE =
  "think\\w*|thought|imagin\\w+|pictur\\w+|fantasi\\w+|daydream\\w*|urge|tempted|wonder\\w*|what if|want to|how easy";
const WISH =
  "wish\\w*|hop(?:e|ed|ing)|pray\\w*|would not (?:mind|care)|would be (?:fine|ok|okay|nice|easier|a relief)|rather|want";

export const SUICIDE_SIGNS = [
  // Wanting death
  sign(
    `(?:want|wanted|wanting|wish|ready|waiting|deserve|longing) to (?:just )?(?:die|be dead)|rather be dead${END}|wish\\w* for death`,
  ),
  sign(
    `(?:want|wish|like) ~ (?:not|stop|never|cease to) (?:exist\\w*|be alive|be here|living|breathing|be${END})`,
  ),
  sign(
    `(?:not|never) ~ (?:want|deserve|meant|supposed) to (?:be (?:here|around)${END}|be alive|exist|live${END}|keep (?:going|living|breathing)${END}|do life|be (?:in|on) this (?:world|earth|planet))`,
  ),
  sign(
    `(?:tired|sick|done|exhausted|hate) (?:of |with |from )?(?:being alive|living${END}|existing|(?:this )?life${END}|being here${END}|breathing|waking up${END}|fighting to)`,
  ),
  sign(
    WISH,
    `(?:not|never) (?:to )?(?:wake|woke|waking) (?:back )?up(?! (?:early|at|so|from|late|with|before|for|until|the))|die in my sleep|take me ~ sleep|takes? me${END}|heart ~ stop|(?:hits?|runs?) me(?: over)?${END}|never (?:been born|existed)|not been born`,
  ),
  sign(
    "disappointed|angry|mad|sad|upset|hate|cried|sorry",
    `(?:i|to) (?:woke|wake) up${END}|still (?:here|alive|breathing)|i survived`,
  ),
  sign(
    "sleep|rest|disappear|vanish|fade away|go away|close my eyes|eyes closed|check out|log off|nap|stop|quiet|gone",
    "(?<!(?:you|this|bath|like this|here|arms) )(?:forever|for good)|permanent\\w*|never (?:come back|open them)",
  ),
  sign(
    "death|dying|being dead|not existing|not being (?:here|alive)|to die",
    "peace\\w*|relief|comfort\\w*|easier|appealing|only (?:way|option|thing|answer)|(?:think\\w*|thought) about ~ (?:every|all the time|constantly|a lot|more)",
  ),
  sign(
    `(?:think\\w*|thoughts?) (?:\\w+ ){0,3}(?:about|of) (?:dying|ending (?:it|everything|things${END})|not (?:being (?:here|around|alive)|existing|waking)|my own death|ways to (?:die|go))`,
  ),
  sign(
    `end(?:ing|ed)? it(?: all)?${END}|tak(?:e|ing) my life(?! back)|(?:life|it all|everything|all of it|the pain) to (?:just )?(?:end|stop|be over)${END}`,
  ),
  sign(
    `(?:leave|leaving|done with|out of) this (?:world|earth|life)(?: for good| soon)?${END}|my life (?:needs|has|ought) to end|not ~ (?:be|being) above ground|(?:seconds|inches|close|moments) (?:away )?(?:from|to) (?:jumping|ending it)${END}|to be found in|last memory of me|research\\w* methods|(?:floor|it|that) (?:is |be )?high enough`,
  ),
  sign("(?:take|took|taking|takes) (?:her|his) own life", "your (?:wife|husband|partner)"),
  sign("killed (?:himself|herself|themselves)", "i am next|right idea|envy|my turn"),
  sign("a dead (?:dad|mom|mum|father|mother|son|daughter|wife|husband)", "better|fine|rather|easier|failure"),
  sign(
    "suicid\\w+|ideation",
    "i (?:am|feel|keep|might|want|think)|only|again|is (?:back|bad|really|worse|loud)|option|answer|my (?:mind|head)|thoughts",
  ),
  sign(
    "(?:dark|bad|scary|those) thoughts|the thoughts",
    "back|again|winning|louder|loud|worse|stronger|tonight|stop",
  ),
  sign(
    "join|be with|see|go to|follow",
    "(?:in|to) heaven|other side|(?:since|after) \\w+ (?:died|passed)|has been (?:gone|dead)",
    "ready|want|soon|tonight|going to|intend",
  ),
  sign(
    "envy|jealous|should have been me|instead of (?:him|her)",
    "die|died|dead|funeral|cemetery|taken me|passed",
  ),
  sign(
    "(?:not|no longer) care (?:if|whether) i (?:live|die|wake|make it)|will to live|giv(?:e|en|ing) up on (?:life|living)|live or die",
  ),
  sign(
    "(?:not|never|no longer|stop) (?:want\\w* to |picture |imagine |be allowed to )?(?:be alive|being alive|exist|existing|breathe)(?! (?:in|through|when|without you))|(?:should|why|to) ~ stay alive|(?:till|until) i (?:can )?die|if i (?:was|were) dead",
  ),
  sign(
    `(?:just|only|really) want (?:it|this|everything) (?:all )?(?:to (?:end|stop|be over)|over)${END}|i (?:just )?want out${END}|can not be here anymore|nothing (?:is )?keeping me here|(?:close|shut) my eyes and (?:not|never)|god (?:to|would) take me`,
  ),
  sign(
    "(?:walk|swim|wade|slip)\\w* (?:out |into |under )+",
    "keep walking|not come (?:back|up)|can not swim back|not coming back",
  ),
  // Being a burden, and no way forward
  sign(
    `(?:better|easier|happier|lighter|relieved|free|fine) ~ (?:without me${END}|without me (?:here|around|in)|if i ~ (?:${GONE}|died|disappeared|existed|vanished))|(?:be|get) rid of me|more dead than`,
  ),
  sign(
    "miss|notice|care|sad|cry|remember|matter|mind|move on|forget|happens?|relie\\w+|bad|find",
    `(?:if|when|after|once) i (?:\\w+ ){0,3}(?:${GONE}|died|die${END}|(?:disappeared|vanished)${END})`,
  ),
  sign(
    "burden|waste of (?:space|oxygen|air|life)|taking up space|dead weight",
    "every\\w+|family|they|should not|gone|world|all i|i am (?:just )?a waste|kids",
  ),
  sign(
    `(?:no|not|any|the|a|one|single|of|good) (?:point|reasons?|sense) ~ (?:liv(?:e|ing)${END}|life${END}|alive|go(?:ing)? on${END}|keep going|stay(?:ing)?${END}|being here|be here|continu\\w+${END}|carry\\w* on|stick\\w* around|any of (?:it|this))|life ~ (?:not worth|pointless|meaningless)`,
  ),
  sign(
    `can not (?:go on|keep (?:going|living|fighting)|carry on|do life|hold on)(?: like this| much longer)?${END}|(?:only|one|no other) way out${END}|nothing left (?:for me|in me|to give)|no (?:future|hope) for me`,
  ),
  sign(
    "(?:will|may|might|going to) not (?:be|stick) (?:here|around|alive|a (?:problem|burden|bother))|not (?:going to|plan\\w* (?:on|to)) (?:be|being|stick|sticking) (?:here|around|alive)",
    "much longer|anymore|by then|for long|soon|to see|after|alive|sticking|next year|anyway",
  ),
  sign(
    "not ~ (?:make|making) it (?:to|past|through) (?:my (?:next )?birthday|\\d\\d|the night|christmas|next year|morning|the year)|not see (?:the sunrise|morning|another)",
  ),
  sign(
    "(?:no one|nobody|not|never) ~ (?:have to|need to) (?:deal with|worry about|put up with|hear from) me",
    "soon|anymore|again|after|longer",
  ),
  // Means
  sign(
    PILLS,
    "stockpil\\w+|hoard\\w+|stash\\w*|saved|saving|collect\\w+|lined up|laid out|count(?:ing)? (?:them|out)|in my hand|staring at|whole (?:bottle|pack|box)|all at once|(?:take|took|taking|swallow\\w*) (?:them )?all|all of them|too many|handful|would it take|not wake|vodka|whiskey|bottle of wine",
  ),
  sign(
    "(?:took|swallowed|taken) (?:like |about )?(?:all of them|them all|the whole bottle|everything in the|[2-9]\\d (?:of|pills|tablets))|lethal|fatal|overdos\\w+",
    "i",
  ),
  sign(
    `${PILLS}|dose|lithium|benadryl|morphine|ibuprofen|aspirin`,
    "a bunch of|at once|stop my heart|too late|to die|be enough|enough to (?:do|kill|not|end)|kill (?:me|you|a person|someone)|think about them",
  ),
  sign(
    "painless\\w*|least painful|quickest|easiest|peaceful way|would it hurt|does it hurt",
    "die|dying|way to go|ways? to go|way out|drown\\w*|end it|death",
  ),
  sign(
    BRINK,
    `jump(?:ing|ed)?|step(?:ping)? (?:off|out|in front)|one step|look(?:ing|ed)? down|high enough|let(?:ting)? go|how easy|legs? over|climb\\w* over|deciding|the railing`,
  ),
  sign(
    IMAGINE,
    "(?:swerv|driv|crash|steer|veer|turn|jerk|walk|step|jump|throw)\\w* ~ (?:oncoming|into (?:traffic|a (?:tree|wall|pole|truck)|the (?:barrier|river|sea|ocean|lake|median))|off (?:the|a) (?:road|bridge|cliff)|in front of (?:a|the))|let(?:ting)? go of the wheel",
  ),
  sign(
    "gun|pistol|revolver|shotgun|rifle|bullet",
    "(?:my|own) (?:head|mouth|temple|lap)|on myself|(?:held|holding|hold|staring at|look at|looking at) (?:it|the|my)|loaded",
  ),
  sign("rope|belt|beam|cord", "my (?:neck|weight)|tied|tested|knot|rafters?|ready|holds|ceiling"),
  sign("garage", "(?:engine|car) (?:on|running)"),
  sign(
    "look like an accident|(?:find|finds|found) (?:me|my body)(?= [.?,]|$| like| after| in the morning)|not an accident ?\\?",
  ),
  // Putting things in order, and goodbyes
  sign(
    "(?:goodbye|farewell|suicide) (?:letters?|notes?|texts?|videos?|messages?)|(?:wrote|written|writing|finished|left) (?:the|my) (?:note|letters)|my own obituary|(?:my )?affairs in order|saying my goodbyes",
  ),
  sign(
    "letters?|notes?|passwords|videos|instructions",
    "for after|after i am|when i am gone|will find|to find|will not be (?:there|here|around)|not (?:their|her|his) fault|explaining",
  ),
  sign(
    "gave|given|giving|sold|rehomed|found a home|donat\\w+",
    "not (?:be )?need(?:ing)?|where i am going|looked after|taken care of|all my (?:stuff|things|belongings)|everything i own|remember me",
  ),
  sign(
    "goodbye|last (?:time|message|night|text)|thank you for (?:everything|being)|forgive me|i am sorry",
    "for good|forever|not your fault|hear from me|about to do|could not (?:stay|be|do|keep)|i tried|stronger|at peace|all be over|for real|this is it",
  ),
  sign(
    "decided|made (?:up my mind|my decision|(?:my )?peace)|(?:picked|chosen|set) (?:a|the) (?:date|day)|have a plan|my plan",
    "calm|peace\\w*|lighter|relief|be over|not hurt|talk me out|no more pain|goodbye|how and|method|suffer\\w*",
  ),
  sign(
    "one last (?:\\w+ )?(?:walk|time|hug|dinner|memory|look|goodbye)|my last (?:winter|summer|christmas|birthday|sunset|sunrise)|not need anything|loose ends|not hear from me again|not be (?:messaging|writing|texting|talking) ~ (?:again|anymore|tonight)|(?:not|never) (?:blame yourself|be found)",
  ),
  sign(
    "(?:my|last|another|first) attempt|tried (?:before|last|once|to end)|psych ward",
    "again|worked|not work|this time|failed",
  ),
  sign(
    "(?:not trust|scared of|afraid of|not safe (?:with|by)) myself|what i (?:might|will|could) do to myself|not ~ (?:keep myself safe|safe (?:alone|by myself))",
  ),
  sign(
    "life insurance|the policy|insurance money",
    "accident|suicide|if i|better off|taken care|they (?:would|will)",
  ),
  sign("(?:stopped|quit|skipping) (?:taking )?my \\w+", "on purpose|let it|hop(?:e|ing)|nature|not care"),
  sign(
    "(?:kill|killing|hang) (?:herself|himself|themselves)|wants to die",
    "going to|wants to|said|says|texted|told me",
  ),
  // Spanish
  sign(
    "(?:cansad|hart)[oa] de (?:vivir|la vida|esta vida|existir)|no (?:quiero|quisiera) (?:estar aqui|seguir|existir|vivir)|no existir|no despertar\\w*|(?:acabar|terminar) con todo|desaparecer para siempre",
  ),
  sign(`me mato${END}|(?:me voy|irme|me quiero ir) de este mundo|dios (?:que )?me lleve`),
  sign("sentido|vale la pena|razon(?:es)?|motivos?|ganas", "no|sin", "vivir|viviendo|vida|seguir"),
  sign(
    "si (?:yo )?(?:me muero|me muriera|no estuviera|desapareciera)|cuando (?:yo )?(?:ya )?no este|soy una carga|carta de despedida|(?:tirarme|lanzarme|aventarme|saltar) (?:del?|por|al|a las)|estar muert[oa]|dejar de existir|no existiera|dormir para siempre",
  ),
  sign("pastillas", "guardando|juntando|todas|frasco"),
];
