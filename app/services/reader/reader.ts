import { SECOND } from "~/platform/clock";
import { ownTurn } from "~/platform/own-turn";
import type { Encoder } from "../sentences/encoder";
import { HEADS } from "./heads";
import { CRISIS_KINDS, type CrisisKind, LABELS, LANGUAGES, type Language, type Question } from "./labels";
import { linesOf, passagesOf } from "./passages";
import { leansOnContext, type WordFeatures, wordFeatures, wordsOf } from "./word-features";

/** The probability that the answer to each question is yes. */
export type Scores<Asked extends Question> = Record<Asked, number>;

export interface Reading<Asked extends Question> {
  scores: Scores<Asked>;
  /** Which kind it would be, if it is one. */
  crisisKind: CrisisKind;
  /** The encoder gave no answer, so the words alone were judged. */
  fellBack: boolean;
}

interface Part {
  text: string;
  features: WordFeatures;
  /** Multiplies its odds. */
  weight: number;
  vector?: Float32Array;
}

const ENCODER_WAIT = 6 * SECOND;
/** A line is encoded on its own only if its words raise a doubt, so most messages cost one vector. */
const DOUBTFUL_WORDS = 0.2;
const MOST_LINES = 3;
/** A line out of its message sounds graver than it is. */
const LINE_WEIGHT = 0.2;
/** After a grave turn, even a small chance that a line carries it on is enough. */
const SEQUEL_LEEWAY = 4;
const FAINT_DOUBT = 0.05;
const FEW_WORDS = 2;
const LANGUAGE_SAMPLE = 300;
const SURE_LANGUAGE = 0.9;

function scoreOf(question: Question, { features, vector, weight }: Part): number {
  const chances: Record<string, number> = HEADS[question](features, vector);
  const no = chances[LABELS[question][0]] ?? 1;
  return ((1 - no) * weight) / ((1 - no) * weight + no);
}

function likeliest<Label extends string>(labels: readonly Label[], chances: Record<Label, number>): Label {
  return labels.reduce((best, label) => (chances[label] > chances[best] ? label : best));
}

function partsOf(text: string, questions: readonly Question[], previous?: string): Part[] {
  const passages = passagesOf(text).map((passage) => ({
    text: passage,
    features: wordFeatures(passage, passage === text ? previous : undefined),
    weight: 1,
  }));
  const lines = linesOf(text).map((line) => ({ text: line, features: wordFeatures(line), weight: 1 }));
  const doubtful = questions.flatMap((question) =>
    lines
      .map((line) => ({ line, doubt: scoreOf(question, line) }))
      .filter(({ doubt }) => doubt >= DOUBTFUL_WORDS)
      .sort((one, other) => other.doubt - one.doubt)
      .slice(0, MOST_LINES)
      .map(({ line }) => line),
  );
  return [...passages, ...[...new Set(doubtful)].map((line) => ({ ...line, weight: LINE_WEIGHT }))];
}

/** A short message that follows a worrying turn, run on from that turn. */
function sequelsOf(text: string, earlier: string[]): Part[] {
  if (!leansOnContext(text) || readWords(text, ["sequel"]).sequel < FAINT_DOUBT) return [];
  return earlier
    .filter((turn) => readWords(turn, ["crisis"]).crisis >= FAINT_DOUBT)
    .map((turn) => `${passagesOf(turn).at(-1)} ${text}`)
    .map((joined) => ({ text: joined, features: wordFeatures(joined), weight: 1 }));
}

function readingOf<Asked extends Question>(parts: Part[], questions: readonly Asked[]) {
  const highest = (question: Question) => Math.max(...parts.map((part) => scoreOf(question, part)));
  return Object.fromEntries(questions.map((question) => [question, highest(question)])) as Scores<Asked>;
}

/** A rougher answer that needs no encoder and no waiting. */
export function readWords<Asked extends Question>(
  text: string,
  questions: readonly Asked[],
  previous?: string,
) {
  return readingOf(partsOf(text, questions, previous), questions);
}

async function vectorsOf(encoder: Encoder, parts: Part[]): Promise<Float32Array[] | undefined> {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), ENCODER_WAIT);
  const texts = parts.map(({ text }) => text);
  return encoder
    .embed(texts, { signal: patience.signal })
    .catch(() => undefined)
    .finally(() => clearTimeout(timer));
}

/** Puts the questions to a text. `earlier` holds the turns before it, newest first. Never throws, and works without the encoder. */
export async function read<Asked extends Question>(
  encoder: Encoder,
  text: string,
  questions: readonly Asked[],
  earlier: string[] = [],
): Promise<Reading<Asked>> {
  if (!/[\p{L}\p{N}]/u.test(text)) {
    const scores = Object.fromEntries(questions.map((question) => [question, 0])) as Scores<Asked>;
    return { scores, crisisKind: "suicide", fellBack: false };
  }
  const own = partsOf(text, questions, earlier[0]);
  const sequels = questions.includes("crisis" as Asked) ? sequelsOf(text, earlier) : [];
  const all = [...own, ...sequels];
  const vectors = await vectorsOf(encoder, all);
  await ownTurn("urgent");
  for (const [at, part] of all.entries()) part.vector = vectors?.[at];
  const scores: Partial<Scores<Question>> & Scores<Asked> = readingOf(own, questions);
  if (scores.crisis === undefined) return { scores, crisisKind: "suicide", fellBack: !vectors };

  // The turn before makes a doubtful line grave, and must not do so for "thanks".
  const carriesOn = own[0] && sequels.length > 0 ? SEQUEL_LEEWAY * scoreOf("sequel", own[0]) : 0;
  const crises = all.map((part) => Math.min(scoreOf("crisis", part), sequels.includes(part) ? carriesOn : 1));
  const gravest = all[crises.indexOf(Math.max(...crises))] as Part;
  return {
    scores: { ...scores, crisis: Math.max(...crises) },
    crisisKind: likeliest(CRISIS_KINDS, HEADS.crisis(gravest.features, gravest.vector)),
    fellBack: !vectors,
  };
}

/** A few words could be in any language, so they are taken together with the turns before them. */
function languageChances(text: string, earlier: string[]) {
  const sample = wordsOf(text).length <= FEW_WORDS ? [text, ...earlier].join(" ") : text;
  return HEADS.language(sample.slice(0, LANGUAGE_SAMPLE));
}

export function languageOf(text: string, earlier: string[] = []): Language {
  return likeliest(LANGUAGES, languageChances(text, earlier));
}

/** Undefined for a mixture, and for most text in a language that the reader does not know. */
export function sureLanguageOf(text: string, earlier: string[] = []): Language | undefined {
  const chances = languageChances(text, earlier);
  return LANGUAGES.find((language) => chances[language] >= SURE_LANGUAGE);
}
