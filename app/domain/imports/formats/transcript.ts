// Lines of "Name: text", with a date and a time before or after the name, in a heading, or not at all.
import { excerpt, oneLine } from "../../text";
import { leaveOut, type Said } from "../parts";
import type { Stage } from "../stage";
import { IMPORT_LIMITS } from "../view";
import { DateOrder, FOUND, momentOf, type Stamp, stampIn } from "./moments";
import { linesOf, type Source, unreadable } from "./text";

const LONGEST_HEAD = 120;
const MOST_NAMES = 500;
const MOST_SPEAKERS = 8;
/** A third name must start this many undated lines, or it is taken for a word in somebody's message. */
const THIRD_SPEAKER = { lines: 3, share: 0.02 };

/** A colon that is not a clock's. */
const COLON = /(?<!\d)[:：]|[:：](?!\d)/;
const FRAME = "[\\s\\[\\]()<>|,;@*_#=~·•–—-]*";
const STAMP = `${FRAME}(?:${FOUND}${FRAME})+`;
const ONLY_STAMP = new RegExp(`^${STAMP}$`);
const NAME = "([\\p{L}\\p{N}\\p{So}{][\\p{L}\\p{M}\\p{N}\\p{So}\\p{Cf} .'’{}_-]*?)";
const NAMED = new RegExp(`^(?:${STAMP}|${FRAME})${NAME}(?:${STAMP}|${FRAME})$`, "u");
const EVENT = new RegExp(`^[[(]?${FOUND}[, ]+${FOUND}(?: -|\\]) `);
const ODD_DATE = /^[[(]([^\])]*\d[:/.-]\d[^\])]*)[\])] *\p{L}+$/u;
const LABEL =
  /^(p\.? ?p?\.?s\.?|note|edit|ooc|re|https?|title|subject|date|source|exported.*|generated.*|participants|\d+)$/i;

interface Line extends Omit<Stamp, "rest"> {
  name?: string;
  text?: string;
  /** The app's own words, such as "Messages are encrypted". */
  event?: true;
}

const badDate = (number: number, text: string) =>
  unreadable(
    `Line ${number} has a date that we cannot read: “${excerpt(text, 40)}”. Please write it like 2024-03-25 20:15.`,
  );

function readLine(line: string, number: number): Line {
  const plain = line.replace(/^[\s\p{Cf}]+/u, "");
  // A colon after the time belongs to the stamp.
  const start = plain
    .slice(0, LONGEST_HEAD)
    .replace(/(?<=\d:\d\d(?: ?[ap]m)?\]?): (?=[^:]{1,40}: )/i, (colon, at) =>
      ONLY_STAMP.test(stampIn(plain.slice(0, at)).rest) ? "  " : colon,
    );
  const colon = COLON.exec(start)?.index;
  const head = start.slice(0, colon);
  const { rest, ...stamp } = stampIn(head);
  const isHeading = ONLY_STAMP.test(rest) && /^[\s:]*$/.test(plain.slice(head.length));
  const name = colon !== undefined && !isHeading && NAMED.exec(rest)?.[1];
  const named = name && name.length <= 40 && name.split(" ").length <= 4 && !name.includes(FOUND);
  if ((named || isHeading) && stamp.day && !momentOf(stamp)) throw badDate(number, head);
  if (isHeading) return stamp.day ? stamp : {};
  if (named) {
    const text = plain.slice(head.length + 1);
    return { ...stamp, name, text: /\*\*[^*]+$/.test(head) ? text.replace(/^\*\*/, "") : text };
  }
  const odd = colon !== undefined && ODD_DATE.exec(head)?.[1];
  if (odd) throw badDate(number, odd);
  return EVENT.test(rest) ? { event: true } : {};
}

/** Which of the words before a colon are people. */
async function speakersIn(source: Source, stage: Stage): Promise<Set<string>> {
  const names = new Map<string, { lines: number; stamped: number }>();
  const order = new DateOrder();
  for await (const [text, number] of linesOf(source)) {
    const { name, day, clock } = readLine(text, number);
    order.note(day);
    const key = name?.toLowerCase();
    if (!key || LABEL.test(key)) continue;
    const counts = names.get(key) ?? { lines: 0, stamped: 0 };
    counts.lines++;
    if (day || clock) counts.stamped++;
    if (names.size < MOST_NAMES || stage.roleOf(key)) names.set(key, counts);
  }
  stage.summary.dayFirst = order.dayFirst;

  const ranked = [...names]
    .map(([name, counts]) => ({
      name,
      ...counts,
      weight: counts.lines + counts.stamped + (stage.roleOf(name) ? 0.5 : 0),
    }))
    .sort((one, other) => other.weight - one.weight);
  const [first] = ranked;
  const least = Math.max(THIRD_SPEAKER.lines, THIRD_SPEAKER.share * (first?.lines ?? 0));
  const speakers = ranked.filter(
    ({ lines, stamped }, place) => place < 2 || (first?.stamped ? stamped > 0 : lines >= least),
  );
  return new Set(speakers.slice(0, MOST_SPEAKERS).map(({ name }) => name));
}

export async function readTranscript(source: Source, stage: Stage): Promise<void> {
  const speakers = await speakersIn(source, stage);
  if (speakers.size < 2) {
    throw unreadable(
      "We found no conversation in that file. A transcript needs two speakers, on lines such as “Theo: Good morning”.",
    );
  }
  let open: Said | undefined;
  let day: Stamp["day"];
  let when: Said["when"];
  async function close() {
    if (open) await stage.say(open);
    open = undefined;
  }
  for await (const [text, n] of linesOf(source)) {
    const line = readLine(text, n);
    if (line.name && speakers.has(line.name.toLowerCase())) {
      await close();
      day = line.day ?? day;
      if (line.day || line.clock) when = momentOf({ day, clock: line.clock });
      open = { n, speaker: stage.speaker(oneLine(line.name)), text: line.text?.trimEnd() ?? "", when };
    } else if (line.event) {
      await close();
      leaveOut(stage.summary, "notice");
    } else if (line.day && !line.name) {
      await close();
      day = line.day;
      when = momentOf(line);
    } else if (open) {
      if (open.text.length <= 2 * IMPORT_LIMITS.messageLength) open.text += `\n${text.trimEnd()}`;
    } else if (text.trim()) leaveOut(stage.summary, "unsaid");
  }
  await close();
}
