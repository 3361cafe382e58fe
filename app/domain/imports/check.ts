import { judgeContent } from "../safety/content";
import { leaveOut, type Said } from "./parts";
import type { Summary } from "./view";

/**
 * Judges an imported message by its words, on this machine, and says whether it may come in. These are old
 * words, so nothing here refers anyone to a helpline or asks their age.
 */
export function passesCheck(said: Said, summary: Summary): boolean {
  const { explicit, forbidden } = judgeContent(said.text);
  said.checked = true;
  if (forbidden) leaveOut(summary, "forbidden");
  else if (explicit || said.flags?.explicit) {
    said.flags = { ...said.flags, explicit: true };
    summary.explicit++;
  }
  return !forbidden;
}
