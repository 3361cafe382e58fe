/** One rule of the reply filter. It is given each sentence once, with the space before it. */
export interface Stage {
  /** The sentences that may now go on, or "stop" if the reply ends before those that it holds. */
  take(sentence: string): string[] | "stop";
  /** What may be shown of a sentence that is still being written. */
  preview(words: string): string;
}
