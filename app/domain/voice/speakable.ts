import { wordsAndActions } from "../messages/formatting/actions";

const EMOJI = /[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]|\u200d|\ufe0f|\u20e3/gu;
const EMOTICON = /(?<=^|\s)([:;]-?[)(DPp]|<3)(?=$|[\s.,!?])/g;

/** What he says aloud of what he wrote: no actions, markup or emoji. Empty when nothing is left. */
export function speakable(text: string): string {
  const spoken = wordsAndActions(text)
    .map((part) => (part.action || part.address ? " " : part.text))
    .join("")
    .replace(/https?:\/\/(?:www\.)?([^\s/]+)(\S*[^\s.,!?])?/g, "$1")
    .replace(EMOJI, " ")
    .replace(EMOTICON, " ")
    .replace(/[*_`~•]/g, " ")
    .replace(/\s+/g, " ")
    .replace(/ (?=[.,!?;:])/g, "")
    .replace(/^[\s.,!?;:]+|\s+$/g, "");
  return /[\p{L}\p{N}]/u.test(spoken) ? spoken : "";
}
