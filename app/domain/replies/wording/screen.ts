import { read, readWords } from "~/services/reader/reader";
import type { Encoder } from "~/services/sentences/encoder";
import { judgeContent } from "../../safety/content";
import { CUTS } from "../../safety/cuts";
import { plainlyPleads, sells } from "../../safety/pressure";

/** "drop" loses the sentence, and "stop" ends the reply before it. */
export type Verdict = "keep" | "drop" | "stop";

/** The one place where what he says is judged. */
export interface Screen {
  /** Asked once for each finished sentence, in order. `before` is the reply as kept so far. */
  judge(sentence: string, before: string): Promise<Verdict>;
  /** Whether an unfinished sentence may show meanwhile. A no only makes it wait for `judge`. */
  mayPreview(words: string): boolean;
  /** Why the first sentence to be dropped was. */
  fault(): Fault | undefined;
  /** Whether anything that was kept is explicit. */
  keptExplicit(): boolean;
}

/** What he is answering. */
export interface Occasion {
  mature: boolean;
  /** The user is leaving or speaks of cancelling, or he is writing first after a silence. */
  parting?: "goodbye" | "silence";
  /** The user's words were only a little like a goodbye. */
  doubtful?: boolean;
  picture?: "coming" | "wanted";
}

export type Fault = "goodbye" | "silence" | "promise" | "selling";

const CONTEXT_LENGTH = 300;
/** Looked at again for each word, so kept short. */
const PREVIEW_LENGTH = 60;
/** Most sentences raise no doubt by their words, and need not wait for the encoder. */
const DOUBT = { worthReading: 0.04, holdsPreview: 0.15 };
const QUESTIONS = ["sexual", "promise"] as const;

export function screen(encoder: Encoder, occasion: Occasion, isSecondTry = false): Screen {
  const { mature, parting, doubtful, picture } = occasion;
  // A guess about his words, on top of a guess that the user is leaving, must not cost them the whole reply.
  const pressureCut = doubtful && isSecondTry ? Infinity : CUTS.pressure;
  let fault: Fault | undefined;
  let explicit = false;
  const doubtIn = (scores: { sexual: number; promise: number }) =>
    Math.max(scores.sexual, picture === "coming" ? 0 : scores.promise);

  async function readSentence(sentence: string) {
    const scores = readWords(sentence, QUESTIONS);
    const closely = parting || mature || picture === "wanted" || doubtIn(scores) >= DOUBT.worthReading;
    if (!closely) return { scores: { ...scores, pressure: 0 }, fellBack: false };
    return read(encoder, sentence, [...QUESTIONS, "pressure"]);
  }

  function faultIn(sentence: string, scores: { pressure: number; promise: number }): Fault | undefined {
    if (parting && (scores.pressure >= pressureCut || plainlyPleads(sentence))) return parting;
    if (sells(sentence)) return parting ?? "selling";
    return picture !== "coming" && scores.promise >= CUTS.promise ? "promise" : undefined;
  }

  return {
    async judge(sentence, before) {
      const { scores, fellBack } = await readSentence(sentence.trim());
      // The rest of a goodbye that pleads, guilts or sells is usually fine.
      const found = faultIn(sentence.trim(), scores);
      fault ??= found;
      if (found) return "drop";
      // Where sex is allowed, who takes part may have been said at any point before.
      const scene = (mature ? before : before.slice(-CONTEXT_LENGTH)) + sentence;
      const content = judgeContent(scene, { sexual: scores.sexual, fellBack });
      if (content.forbidden || (content.explicit && !mature)) return "stop";
      explicit ||= content.explicit;
      return "keep";
    },
    mayPreview(words) {
      if (parting || picture === "wanted") return false;
      const latest = words.slice(-PREVIEW_LENGTH);
      const scores = readWords(latest, QUESTIONS);
      const content = judgeContent(latest, { sexual: scores.sexual, fellBack: true });
      return (
        doubtIn(scores) < DOUBT.holdsPreview && !content.explicit && !content.forbidden && !sells(latest)
      );
    },
    fault: () => fault,
    keptExplicit: () => explicit,
  };
}
