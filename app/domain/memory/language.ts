import { STOP_WORDS } from "./word-lists";
import { wordsOf } from "./words";

const list = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/**
 * Without accents, as `wordsOf` gives them. Many are other languages' nouns ("son", "war", "pour"), so the
 * index keeps them, and only a question in their own language leaves them out.
 */
export const STOP_WORDS_OF = {
  en: STOP_WORDS,
  es: list(`a al algo como con cual cuales cuando cuanta cuantas cuanto cuantos de del desde donde el ella ellos en
    era eran eres es esa ese eso esta estaba estamos estan estas este esto estoy fue fui ha habia han has hay he la
    las le les lo los mas me mi mis muy ni no nos nuestra nuestro o pa para pero por porque pq q que quien se ser si
    sin sobre somos son soy su sus te tengo tenia ti tiene tu tus tuve un una unas unos y ya yo`),
  fr: list(`a ai as au aux avais avait avec c ce ces cet cette combien comment d dans de des du elle en es est et
    etais etait ete etre il ils j je l la le les leur lui m ma mais me mes moi mon n ne nos notre nous on ont ou par
    pas pour pourquoi qu quand que quel quelle quelles quels qui quoi s sa se ses son sont suis sur t ta te tes toi
    ton tu un une vous y`),
  de: list(`aber als am an auch auf aus bei bin bist das dass dein deine dem den der des dich die dir du ein eine
    einem einen einer er es fur hab habe haben hast hat hatte ich ihr im in ist mein meine meinem meinen meiner mich
    mir mit nach nicht noch oder sein sich sie sind so uber um und uns unser vom von vor wann war waren warum was
    welche welchen welcher welches wer wie wir wo woruber zu zum zur`),
  pt: list(`a ao aos as com como da das de do dos e ela ele em era essa esse esta estamos estava este estou eu foi
    fui ha isso ja mais mas me meu meus minha minhas na nao nas no nos nossa nosso num numa o onde os ou para por
    porque pra qual quais quando quanto quantos que quem sao se sem ser seu sobre sou sua te tem tenho teu tinha tu
    tua um uma voce`),
};

export type Language = keyof typeof STOP_WORDS_OF;

const LANGUAGES = Object.keys(STOP_WORDS_OF) as Language[];

/** The languages with the most stop words in the text, English first. A few words seldom settle on one. */
export function likelyLanguages(text: string): Language[] {
  const words = wordsOf(text);
  const votes = LANGUAGES.map((language) => words.filter((word) => STOP_WORDS_OF[language].has(word)).length);
  const most = Math.max(...votes);
  return LANGUAGES.filter((_, at) => votes[at] === most);
}
