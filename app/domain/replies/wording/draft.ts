import { endsWhole, sentenceEnds } from "../../messages/formatting/sentence-ends";
import { beforeStutter, repeats } from "./repeats";
import type { Screen } from "./screen";
import { settledWords } from "./settled-words";
import { speakers } from "./speakers";
import type { Stage } from "./stage";

export interface ReplyRules {
  name: string;
  nickname: string;
  screen: Screen;
  /** A small model rambles unless it is stopped. */
  mostSentences?: number;
}

export const LONGEST_REPLY = 4000;
/** A run-on sentence is taken in parts, so that no piece costs more than this to look at. */
const LONGEST_SENTENCE = 400;

/** His answer, built up a sentence at a time. A finished sentence is never read again. */
export class Draft {
  /** Why nothing more can be added. */
  stopped: "otherSpeaker" | "content" | "enough" | undefined;

  #kept = "";
  /** How much of what is kept ends with a whole sentence. */
  #wholeLength = 0;
  #sentences = 0;
  #unfinished = "";
  #preview = { of: "", text: "" };
  /** Opens the next sentence, when the one that opened its emphasis was dropped. */
  #owedMark = "";
  readonly #speakers: Stage;
  readonly #repeats = repeats();

  constructor(private readonly rules: ReplyRules) {
    this.#speakers = speakers(rules.name, rules.nickname);
  }

  get text(): string {
    return (this.#kept + this.#preview.text).trimStart();
  }

  async add(words: string): Promise<void> {
    if (this.stopped) return;
    this.#unfinished += words;
    for (let part = this.#nextPart(); part && !this.stopped; part = this.#nextPart()) {
      // The space after a sentence tells the voice that it has ended, even while the next is held back.
      this.#preview = { of: "", text: /^\s?/.exec(this.#unfinished)?.[0] ?? "" };
      const start = part.runsOn ? beforeStutter(part.text) : undefined;
      await this.#take(start === undefined ? part.text : `${start}…`);
      if (start !== undefined) this.stopped ??= "enough";
    }
    if (!this.stopped) this.#updatePreview();
  }

  /** A reply that was `cutOff` ends at its last whole sentence, or trails off if it has none. */
  async finish(cutOff: boolean): Promise<void> {
    this.#preview = { of: "", text: "" };
    const last = this.#unfinished.trimEnd();
    if (!this.stopped && last !== "") {
      if (!cutOff || endsWhole(last)) await this.#take(last);
      else if (this.#kept === "" && settledWords(last)) await this.#take(settledWords(last));
    }
    if (!cutOff) {
      for (const sentence of this.#repeats.release()) await this.#keep(sentence);
    }
    if (cutOff && !this.stopped) this.#endAtWholeSentence();
    this.#kept = this.#kept.trimEnd();
    // An emoji is no reply once the words around it were cut.
    if (this.rules.screen.fault() && !/[\p{L}\p{N}]/u.test(this.#kept)) this.#kept = "";
  }

  #nextPart() {
    const text = this.#unfinished;
    const [end] = sentenceEnds(text.slice(0, LONGEST_SENTENCE));
    if (end === undefined && text.length < LONGEST_SENTENCE) return undefined;
    const lastSpace = text.lastIndexOf(" ", LONGEST_SENTENCE - 1);
    const middleOfPair = /[\ud800-\udbff]/.test(text.charAt(LONGEST_SENTENCE - 1));
    const at =
      end ?? (lastSpace > LONGEST_SENTENCE / 2 ? lastSpace : LONGEST_SENTENCE - Number(middleOfPair));
    this.#unfinished = text.slice(at);
    return { text: text.slice(0, at), runsOn: end === undefined };
  }

  async #take(written: string) {
    const own = this.#speakers.take(written);
    if (own === "stop") this.stopped = "otherSpeaker";
    for (const sentence of own === "stop" ? [] : own) {
      const fresh = this.#repeats.take(sentence);
      if (fresh === "stop") this.stopped = "enough";
      else for (const one of fresh) await this.#keep(one);
    }
  }

  async #keep(sentence: string) {
    // What was held back from before the other speaker is still his.
    if (this.stopped && this.stopped !== "otherSpeaker") return;
    if (/^\s*\n/.test(sentence)) this.#wholeLength = this.#kept.length;
    if (this.#kept.length + sentence.length > LONGEST_REPLY) {
      this.stopped = "enough";
      return this.#endAtWholeSentence();
    }
    const verdict = await this.rules.screen.judge(sentence, this.#kept);
    if (verdict === "stop") this.stopped = "content";
    else if (verdict === "drop") this.#keepMarksOf(sentence);
    else {
      this.#kept += sentence.replace(/^\s*/, `$&${this.#owedMark}`);
      this.#owedMark = "";
      if (endsWhole(sentence)) this.#wholeLength = this.#kept.length;
      if (/\p{L}/u.test(sentence) && ++this.#sentences === this.rules.mostSentences) this.stopped = "enough";
    }
  }

  /** A dropped sentence may have opened or closed an action that spans others. */
  #keepMarksOf(dropped: string) {
    const marks = dropped.match(/\*+/g) ?? [];
    if (marks.length % 2 === 0) return;
    if (/^\s*\*/.test(dropped)) this.#owedMark = marks[0] ?? "";
    else if (this.#owedMark) this.#owedMark = "";
    else if (this.#kept) this.#kept += marks[0];
  }

  #endAtWholeSentence() {
    if (this.#wholeLength > 0) this.#kept = this.#kept.slice(0, this.#wholeLength);
    else if (this.#kept) this.#kept = this.#kept.replace(/[\s,;:]*$/, "…");
  }

  #updatePreview() {
    const words = settledWords(this.#unfinished);
    if (words === this.#preview.of) return;
    this.#preview.of = words;
    const own = words && !this.#owedMark ? this.#speakers.preview(words) : "";
    const text = own.trim() && this.#repeats.preview(own);
    if (text && this.rules.screen.mayPreview(text)) this.#preview.text = text;
  }
}
