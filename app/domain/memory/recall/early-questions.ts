import { SECOND } from "~/platform/clock";
import { beginReading, type Question } from "./recall";

const KEPT_FOR = 3 * SECOND;

/** Has the sentence model read a message while it is being stored, so that his reply need not wait for that. */
export class EarlyQuestions {
  readonly #byCompanion = new Map<string, Question>();

  ask(companionId: string, question: Question): void {
    beginReading(question);
    this.#byCompanion.set(companionId, question);
    setTimeout(() => this.take(companionId, question.text), KEPT_FOR).unref();
  }

  take(companionId: string, text: string): Question | undefined {
    const question = this.#byCompanion.get(companionId);
    if (question?.text !== text) return undefined;
    this.#byCompanion.delete(companionId);
    return question;
  }
}
