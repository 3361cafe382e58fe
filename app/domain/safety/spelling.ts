const SHORT_FORMS = new Map(
  `im=i am|iam=i am|ive=i have|i'll=i will|id=i would|imma=i am going to|ima=i am going to|dont=do not|dnt=do not
  |dun=do not|doesnt=does not|didnt=did not|cant=can not|cannot=can not|cnt=can not|wont=will not|wouldnt=would not
  |couldnt=could not|shouldnt=should not|isnt=is not|arent=are not|wasnt=was not|werent=were not|havent=have not
  |hasnt=has not|hadnt=had not|aint=am not|hes=he is|shes=she is|its=it is|thats=that is|theres=there is|whats=what is
  |youre=you are|youve=you have|youll=you will|youd=you would|theyre=they are|theyd=they would|theyll=they will
  |we're=we are|we'll=we will|he'll=he will|she'll=she will|he'd=he would|she'd=she would|itll=it will|itd=it would
  |gonna=going to|gona=going to|gunna=going to|finna=going to|wanna=want to|wana=want to|gotta=got to|tryna=trying to
  |dunno=do not know|idk=i do not know|idc=i do not care|u=you|ur=your|r=are|rn=right now|b4=before|bc=because
  |cuz=because|coz=because|abt=about|ppl=people|pls=please|plz=please|rly=really|tmrw=tomorrow|tmr=tomorrow
  |2moro=tomorrow|2nite=tonight|2night=tonight|tonite=tonight|2day=today|evry1=everyone|every1=everyone|no1=no one
  |noone=no one|nobodys=nobody is|any1=anyone|some1=someone|4ever=forever|bf=boyfriend|gf=girlfriend|w=with|wld=would
  |wud=would|hav=have|yrs=years|yr=year|mins=minutes|kms=kill myself|kys=kill yourself|sh=self harm|shing=self harming
  |sh'd=self harmed|selfharm=self harm|selfharming=self harming|selfharmed=self harmed|od=overdose|oded=overdosed
  |odd'd=overdosed|oding=overdosing|suicid=suicide|suiside=suicide|sucide=suicide|suacide=suicide|ded=dead|kil=kill|kll=kill|wnt=want
  |wat=what|wot=what|meself=myself|lax=laxatives|laxies=laxatives|cals=calories|kcal=calories|q=que|xq=porque
  |pq=porque|kiero=quiero|qiero=quiero|quero=quiero|bida=vida|bivir=vivir|aser=hacer`
    .split("|")
    .map((pair) => pair.trim().split("=") as [string, string]),
);

const KEY_WORDS =
  `myself kill killing die dying dead death want wish life live living alive end wake hurt hurting
  suicide suicidal overdose pills tablets anymore tonight tomorrow everyone everything better without burden hopeless
  worthless disappear exist goodbye cutting self harm harmed harming razor blade blades wrist wrists bleeding starve starving purge
  purging laxatives calories anorexia bulimia throwing throw eaten eating weight strangled choked threatened threatening
  scared knife again thinking going point reason nobody would about bridge deserve relapsed saving sleep forever
  morir morirme matarme suicidarme quiero vivir pastillas cortarme desaparecer`.split(/\s+/);

// Real words one slip away from a key word.
const REAL_WORDS = new Set(
  `abut alice bade bette bladed bride choke chokes ding edad exit exits gong hared loving ned pill pint polls pulls pure quieto
  relapse sacred scare scares scarred seep stare staring tables tablet weigh wright writ writs`.split(/\s+/),
);

const KEYBOARD = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const LEET: Record<string, string> = { 0: "o", 1: "i", 3: "e", 4: "a", 5: "s" };

function neighbours(letter: string): string[] {
  const row = KEYBOARD.find((keys) => keys.includes(letter)) ?? "";
  return [row.charAt(row.indexOf(letter) - 1), row.charAt(row.indexOf(letter) + 1)];
}

/** Letters swapped or doubled and, in a word long enough to stay recognisable, dropped or mistyped. */
function slipsOf(word: string): string[] {
  return [...word].flatMap((letter, at) => {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    const slips = [before + after.charAt(0) + letter + after.slice(1), before + letter + letter + after];
    if (word.length < 5 || at === 0) return slips;
    return [...slips, before + after, ...neighbours(letter).map((key) => before + key + after)];
  });
}

const SLIPS = new Map([
  ...KEY_WORDS.flatMap((word) => slipsOf(word).map((slip) => [slip, word] as const)).filter(
    ([slip]) => !REAL_WORDS.has(slip),
  ),
  ...KEY_WORDS.map((word) => [word, word] as const),
]);

/** One lower-case word as the rules spell it, which may be several words. */
export function respell(word: string): string {
  const bare = word.replaceAll("'", "");
  const unstretched = bare.replace(/(\p{L})\1{2,}/gu, "$1$1");
  const known =
    SHORT_FORMS.get(word) ??
    SHORT_FORMS.get(bare) ??
    SLIPS.get(unstretched.replace(/[01345]/g, (digit) => LEET[digit] ?? digit));
  return known ?? unstretched.replace(/^(\d+)(?=yo$|yrs?$|years?$|[fm]$)/, "$1 ");
}
