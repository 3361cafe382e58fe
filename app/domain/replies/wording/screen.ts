import { judgeContent, pressuresUser } from "../../safety/content";

/** "drop" loses the sentence, and "stop" ends the reply before it. */
export type Verdict = "keep" | "drop" | "stop";

/** The one place where what he says is judged. */
export interface Screen {
  /** Asked once for each finished sentence, in order. `before` is the reply as kept so far. */
  judge(sentence: string, before: string): Promise<Verdict>;
  /** Whether an unfinished sentence may show meanwhile. A no only makes it wait for `judge`. */
  mayPreview(words: string): boolean;
}

const CONTEXT_LENGTH = 300;
/** Looked at again for each word, so kept short. */
const PREVIEW_LENGTH = 60;

export function screen(mature: boolean): Screen {
  return {
    async judge(sentence, before) {
      // The rest of a goodbye that pleads, guilts or sells is usually fine.
      if (pressuresUser(sentence)) return "drop";
      // Where sex is allowed, who takes part may have been said at any point before.
      const { explicit, forbidden } = judgeContent(
        (mature ? before : before.slice(-CONTEXT_LENGTH)) + sentence,
      );
      return forbidden || (explicit && !mature) ? "stop" : "keep";
    },
    mayPreview(words) {
      const latest = words.slice(-PREVIEW_LENGTH);
      const { explicit, forbidden } = judgeContent(latest);
      return !explicit && !forbidden && !pressuresUser(latest);
    },
  };
}
