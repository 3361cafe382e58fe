import type { Stage } from "./stage";

/** "No. No. No." and a refrain are his to say. More repeated text than this is a loop. */
const LONGEST_ECHO = { sameAgain: 40, atTheEnd: 60, inAll: 300 };
const STUTTER = /(\S.{0,99}?)\1{3,}/gs;
const LONGEST_STUTTER = 120;

const gistOf = (sentence: string) =>
  sentence
    .replace(/^\s*\d+[.)] /, "")
    .replace(/[\s\p{P}]+/gu, " ")
    .trim()
    .toLowerCase();

/** Holds back sentences that he has already written, until it is clear whether he is going round in a loop. */
export function repeats(): Stage & { release(): string[] } {
  const said = new Map<string, number>();
  let echoes: string[] = [];
  const echoLength = () => echoes.join("").length;

  return {
    take(sentence) {
      const gist = gistOf(sentence);
      const times = (said.get(gist) ?? 0) + 1;
      said.set(gist, times);
      if (times === 1) return [...echoes.splice(0), sentence];
      const again = echoes.some((echo) => gistOf(echo) === gist);
      echoes.push(sentence);
      if (echoLength() <= (again ? LONGEST_ECHO.sameAgain : LONGEST_ECHO.inAll)) return [];
      echoes = [];
      return "stop";
    },
    /** What it still holds and lets stand, when the reply ends. */
    release: () => (echoLength() > LONGEST_ECHO.atTheEnd ? [] : echoes),
    preview(words) {
      const gist = gistOf(words);
      return echoes.length > 0 || [...said.keys()].some((earlier) => earlier.startsWith(gist)) ? "" : words;
    },
  };
}

/** A run-on sentence up to where the same few words start to go round, if they do. */
export function beforeStutter(words: string): string | undefined {
  for (const { index, 0: run, 1: unit = "" } of words.matchAll(STUTTER)) {
    if (run.length > LONGEST_STUTTER) return words.slice(0, index + unit.length).replace(/[\s,;]+$/, "");
  }
}
