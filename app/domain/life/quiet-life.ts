import { read } from "~/services/reader/reader";
import type { Encoder } from "~/services/sentences/encoder";
import { judgeContent, profileProblem } from "../safety/content";
import { CUTS } from "../safety/cuts";
import { sells } from "../safety/pressure";

/** Whether a sentence may be part of his life: no emergency, jealousy or hook, and nothing explicit. */
export async function isQuiet(encoder: Encoder, sentence: string): Promise<boolean> {
  const { scores, fellBack } = await read(encoder, sentence, ["drama", "sexual"]);
  // Nobody is waiting, so without the encoder it is written another time.
  if (fellBack || scores.drama >= CUTS.drama || sentence.includes("?")) return false;
  return !sells(sentence) && !judgeContent(sentence, scores).explicit && !profileProblem(sentence, scores);
}
