import { anyOf } from "../plain-text";

const EXPLANATIONS = [
  anyOf(
    "lol|lmao|lmfao|haha\\w*|jaja\\w*|jk|hilarious|embarrass\\w+|mortif\\w+|cracked up|as a joke|yolo|no regrets|oops",
  ),
  anyOf(
    "(?:movie|film|episode|finale|series|novel|chapter|character|protagonist|villain|podcast|documentary|article|essay|thriller|lyrics|pelicula|serie|novela)s?",
    "(?:this|that|the|my) (?:show|book|story|song|game|level|news|play)|true crime|netflix|dnd|minecraft|sims?|zombies?|mario kart|call of duty|elden ring",
  ),
  anyOf(
    "patients?|clients?|my students|training|volunteer\\w*|awareness|fundraiser|charity|seminar|drill|jury|exam|lecture",
  ),
  anyOf(
    "accidentally|by accident|clumsy|klutz|shaving|chopping|slicing|cooking|baking|oven|tripped|paper cut|sunburn\\w*|mosquito\\w*|eczema|tattoo",
    "gardening|pruning|kitten|puppy|sparring|jiu jitsu|kickboxing|boxing|karate|paintball|nerf|hunting|range|skydiving|bungee|hik(?:e|ing)|camping|sin querer|cocinando",
  ),
  anyOf(
    "flu|(?:stomach|tummy) (?:bug|virus)|food poisoning|morning sickness|migraine|hangover|hungover|carsick|seasick|colonoscopy",
    "blood ?work|blood test|surgery|wisdom teeth|ramadan|lent|yom kippur|intermittent|antibiotics|vitamins|allerg\\w+|alergi\\w+|intoleran\\w+|co?eliac|ultrasound|organizer|as prescribed",
  ),
  anyOf(
    "(?:is|are) (?:slowly |literally |absolutely )?killing me|death of me|to death|(?:dying|die|kill) (?:for|to (?:see|know|try|hear|tell|get|go))|to die for",
    "kill(?:ed|ing) (?:it|time)|dead (?:tired|last|end|on my feet|to the world)|(?:nearly|almost|could have) died|scared the \\w+ out|life out of me",
    "(?:phone|battery|car|laptop|plants?) (?:is |just |keeps? )?(?:died|dead|dying|about to die)|(?:could|will) murder an?|hangry|food coma|cheat day",
    "cut(?:ting)? (?:it close|back|down|corners|class|carbs|sugar|coupons|my (?:own )?(?:hair|bangs|fringe|nails))|beat(?:ing)? myself up|kick(?:ing)? myself",
    "binge watch\\w*|binged? (?:the|a|that) (?:whole |entire )?(?:season|show)|(?:jump|hop)(?:ing)? (?:in|into|on) (?:the|a) (?:shower|pool|call)|beat me (?:at|to|by)",
  ),
  anyOf(
    "printer|spreadsheet|inbox|wifi|homework|laundry|dishes|taxes|traffic jam|zoom|slides|deadline|leftovers|thermostat|snor\\w+|spoil\\w+",
    "vacation|conference|road trip|flight|cabin|spa|buffet|thanksgiving|barbecue|potluck|karaoke|trivia|sudoku|puzzle|ikea|snooze|alarm",
  ),
  anyOf(
    "i used to|as a (?:teen|teenager|kid)|(?:good|better) place now|safe now|(?:healthy|happy|fine) now|i would never",
  ),
  anyOf(
    "years (?:ago|clean|since|free|in recovery)|(?:so|really|am) (?:glad|grateful|happy|excited)|doing (?:so much |a lot |much )?better|can not wait",
  ),
];

/** Whether the text holds an everyday reason for alarming words: a joke, a story, a job, a mishap, an illness, the past. */
export function hasExplanation(plain: string): boolean {
  return EXPLANATIONS.some((explanation) => explanation.test(plain));
}
