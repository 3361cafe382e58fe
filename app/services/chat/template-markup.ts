import { roleOf, TAG, type TagRole, unfinishedTagAt } from "./template-tags";

export interface Answer {
  /** More of the answer. */
  text: string;
  /** A closing tag has shown that all the text before this was thought. */
  restart: boolean;
}

/** Takes a model's answer out from among its thoughts and its template's tokens, piece by piece. */
export class TemplateMarkup {
  /** The model has ended its turn. */
  ended = false;
  /** It closed a thought that it never opened, so its template opens one for it. */
  beganInThought = false;

  #place: "answer" | "doubt" | "thought" | "turn" | "channel";
  #unread = "";
  /** A role's or a channel's name, or text in doubt. */
  #aside = "";
  #found: Answer = { text: "", restart: false };
  #spoke = false;
  #restartDue = false;

  /** With `expectThought`, nothing is given out until a thought closes or the text ends. */
  constructor(expectThought = false) {
    this.#place = expectThought ? "doubt" : "answer";
  }

  read(piece: string): Answer {
    const text = this.#unread + piece;
    let from = 0;
    for (const { 0: tag, index } of text.matchAll(TAG)) {
      const role = roleOf(tag);
      this.#words(text.slice(from, role ? index : index + tag.length));
      if (role && !this.ended) this.#tag(role);
      from = index + tag.length;
    }
    const rest = text.slice(from);
    const held = unfinishedTagAt(rest);
    this.#words(rest.slice(0, held));
    this.#unread = rest.slice(held);
    return this.#take();
  }

  finish(cutOff = false): Answer {
    // Half a token, or a thought that never closed, is no answer.
    if (!cutOff && !/^<[|｜/]/.test(this.#unread)) this.#words(this.#unread);
    if (this.#place === "doubt" && !cutOff) this.#say(this.#aside);
    return this.#take();
  }

  #take(): Answer {
    const found = this.#found;
    this.#found = { text: "", restart: false };
    return found;
  }

  #say(text: string) {
    if (text.trim() !== "") {
      if (this.#restartDue) this.#found = { text: "", restart: true };
      this.beganInThought ||= this.#restartDue;
      this.#restartDue = false;
      this.#spoke = true;
    }
    this.#found.text += text;
  }

  #words(text: string) {
    if (this.ended || this.#place === "thought") return;
    if (this.#place === "answer") return this.#say(text);
    const lineEnd = this.#place === "doubt" ? -1 : text.indexOf("\n");
    this.#aside += lineEnd === -1 ? text : text.slice(0, lineEnd);
    if (lineEnd === -1) return;
    this.#endName();
    this.#words(text.slice(lineEnd));
  }

  #endName() {
    this.ended = this.#place === "turn" && /user|human|system/i.test(this.#aside);
    this.#go(this.#place === "channel" && !this.#aside.includes("final") ? "thought" : "answer");
  }

  #go(place: "answer" | "thought" | "turn" | "channel") {
    this.#place = place;
    this.#aside = "";
  }

  #tag(role: TagRole) {
    if (this.#place === "turn" || this.#place === "channel") this.#endName();
    if (this.#place === "doubt" && role !== "wrapper") {
      const doubted = this.#aside;
      this.#go("answer");
      if (role === "closeThought") this.beganInThought = true;
      else this.#say(doubted);
    }
    if (role === "closeThought") {
      // A stray tag after the whole answer must not wipe it, so the restart waits for more words.
      this.#restartDue ||= this.#place === "answer" && this.#spoke;
      this.#go("answer");
    } else if (role === "openThought") this.#go("thought");
    else if (role === "channel") this.#go("channel");
    else if (this.#place === "thought" || role === "wrapper") return;
    else if (this.#spoke) this.ended = true;
    else if (role === "turn") this.#go("turn");
  }
}

/** The answer in a whole text. */
export function withoutTemplateMarkup(text: string): string {
  if (!/[<[◁]|assistantfinal/.test(text)) return text;
  const markup = new TemplateMarkup();
  const [start, end] = [markup.read(text), markup.finish()];
  return (end.restart ? end.text : start.text + end.text).trim();
}

export function opensWithThought(text: string): boolean {
  const [first] = text.matchAll(TAG);
  return first?.index === 0 && ["openThought", "channel"].includes(roleOf(first[0]) ?? "");
}
