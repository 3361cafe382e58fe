import { type Answer, TemplateMarkup } from "~/services/chat/template-markup";
import { Draft, type ReplyRules } from "./draft";

/**
 * The one filter that his words pass before any page, voice or text. Give it each piece that the model
 * writes, one at a time: the result is the same however the text was split.
 */
export class ReplyFilter {
  readonly #markup: TemplateMarkup;
  #draft: Draft;

  constructor(
    private readonly rules: ReplyRules,
    expectThought = false,
  ) {
    this.#markup = new TemplateMarkup(expectThought);
    this.#draft = new Draft(rules);
  }

  /** Why nothing that the model adds can be used, unless it shows that all so far was thought. */
  get stopped() {
    return this.#markup.ended ? "enough" : this.#draft.stopped;
  }

  get beganInThought(): boolean {
    return this.#markup.beganInThought;
  }

  /** Resolves to all that may be shown so far, as Markdown. */
  async add(piece: string): Promise<string> {
    await this.#use(this.#markup.read(piece));
    return this.#draft.text;
  }

  /** Resolves to the whole reply. `cutOff` says that the model ran out of room. */
  async finish(cutOff = false): Promise<string> {
    const unfinished = cutOff && !this.#markup.ended;
    await this.#use(this.#markup.finish(unfinished));
    await this.#draft.finish(unfinished);
    return this.#draft.text;
  }

  async #use({ text, restart }: Answer) {
    if (restart) this.#draft = new Draft(this.rules);
    await this.#draft.add(text);
  }
}
