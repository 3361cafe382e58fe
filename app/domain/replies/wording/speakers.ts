import type { Stage } from "./stage";

const HIS_ROLES = ["husband", "assistant", "ai", "model", "response", "{{char}}"];
const USER_ROLES = ["user", "human", "partner", "{{user}}"];
const TEMPLATE_PARTS = ["his partner writes", "his partner", "instruction", "input", "system", "usuario"];
/** He may also write these himself, as in "You: the wine." */
const FORMS_OF_ADDRESS = ["you", "wife", "spouse"];

const SPEECH = /\b(?:I|me|my|mine|too|thanks|thank you)\b|[?!]|^\s*["“*(]/i;

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const anyName = (names: string[]) => `(?:${names.map(literal).join("|")})`;

/** "User:", "**User:**", "### User:" and "[User]:". */
const label = (names: string[]) =>
  new RegExp(
    String.raw`^(\s*)(?:[#>]+ *)?(?:(\*+|_+)|[[<])?${anyName(names)}[*_\]>]* ?[:：](?:\2(?!\S))?[ \t]*`,
    "i",
  );
/** "### User" and "[User]", alone on a line. */
const heading = (names: string[]) =>
  new RegExp(String.raw`^\s*(?:#+ *${anyName(names)}\s*$|\[${anyName(names)}\](?!\())`, "i");

/** Removes labels with his own name, and stops the reply where he starts to write for the user. */
export function speakers(name: string, nickname: string): Stage {
  const his = [name, name.split(" ")[0] as string, ...HIS_ROLES];
  const addresses = [nickname, ...FORMS_OF_ADDRESS];
  const [hisLabel, meLabel, addressLabel] = [label(his), label(["me", "us", "we"]), label(addresses)];
  const [userLabel, partLabel] = [label(USER_ROLES), label(TEMPLATE_PARTS)];
  const userHeading = heading([...USER_ROLES, ...TEMPLATE_PARTS]);
  const callsHim = new RegExp(String.raw`\b${literal(his[1] as string)}\b`, "i");
  const labels = [...his, ...addresses, ...USER_ROLES, ...TEMPLATE_PARTS, "me"].map((one) =>
    one.toLowerCase(),
  );
  let isFirst = true;
  let sharesOut = false;
  /** A line such as "You: Wine.", which is his own only if "Me:" follows. */
  let doubted: string[] = [];

  const startsLine = (sentence: string) => isFirst || /^\s*\n/.test(sentence);
  const soundsSpoken = (words: string) => SPEECH.test(words) || callsHim.test(words);
  const isUsersTurn = (sentence: string) =>
    userLabel.test(sentence) ||
    (startsLine(sentence) && (partLabel.test(sentence) || userHeading.test(sentence)));

  function withoutHisLabel(sentence: string): string {
    if (!startsLine(sentence)) return sentence;
    const words = sentence.replace(hisLabel, "$1");
    if (words !== sentence) return !isFirst && /^\s*\p{Ll}/u.test(words) ? sentence : words;
    const mine = sentence.replace(meLabel, "");
    return isFirst && soundsSpoken(mine) ? mine : sentence;
  }

  return {
    take(sentence) {
      if (isUsersTurn(sentence)) return "stop";
      const newLine = startsLine(sentence);
      const own = withoutHisLabel(sentence);
      const greets = isFirst && label([nickname]).test(sentence);
      isFirst &&= own.trim() === "";
      sharesOut ||= newLine && meLabel.test(own);
      if (doubted.length > 0) {
        if (newLine ? !sharesOut : soundsSpoken(sentence)) return "stop";
        doubted.push(own);
        return newLine ? doubted.splice(0) : [];
      }
      if (!newLine || greets || !addressLabel.test(sentence)) return own.trim() ? [own] : [];
      const words = sentence.replace(addressLabel, "");
      const isShare = /^[\p{Ll}\d]/u.test(words) && !/\b(?:i|too)\b/i.test(words);
      if (isShare) return [own];
      if (soundsSpoken(words)) return "stop";
      if (sharesOut) return [own];
      doubted = [own];
      return [];
    },
    preview(words) {
      const start = words
        .replace(/[#>*_[\]<]/g, "")
        .trim()
        .toLowerCase();
      const undecided =
        labels.some((one) => one.startsWith(start)) ||
        (startsLine(words) && (addressLabel.test(words) || (isFirst && meLabel.test(words))));
      return undecided || doubted.length > 0 || isUsersTurn(words) ? "" : withoutHisLabel(words);
    },
  };
}
