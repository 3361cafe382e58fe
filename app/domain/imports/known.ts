// What must not come in again: what is here, and what an earlier import brought that has since been removed.
import { createHash } from "node:crypto";
import { setImmediate as breathe } from "node:timers/promises";
import type { Queries } from "~/platform/database/database";
import { wordingOf } from "../memory/facts/fact-sheet";
import { readMessages } from "../messages/store/read";
import { broughtBy, itemsOf } from "./parts";

const MESSAGES_A_READ = 500;
const PARTS_A_READ = 10;
/** Shorter messages, such as "I love you", say nothing that was forgotten. */
const TELLING_WORDS = 4;

/** 48 bits of a hash: a thing's identity, without its words. */
export function printOf(...parts: (string | number)[]): number {
  return createHash("sha256").update(parts.join("\0")).digest().readUIntBE(0, 6);
}

/** Counts its prints, since the same words can be said twice in one minute. */
class Bag {
  readonly #counts = new Map<number, number>();

  add(print: number): void {
    this.#counts.set(print, (this.#counts.get(print) ?? 0) + 1);
  }

  take(print: number): boolean {
    const count = this.#counts.get(print) ?? 0;
    if (count > 0) this.#counts.set(print, count - 1);
    return count > 0;
  }
}

export class Known {
  readonly #here = new Bag();
  readonly #imported = new Bag();
  readonly #forgotten = new Set<number>();

  static async read(db: Queries, userId: string, companionId: string | undefined): Promise<Known> {
    const known = new Known();
    await known.#readImports(db, userId);
    if (companionId) await known.#readMarriage(db, companionId);
    return known;
  }

  async #readImports(db: Queries, userId: string): Promise<void> {
    const imports = await db.import.findMany({
      where: { userId, state: { in: ["running", "done", "undone"] } },
    });
    for (const { id: importId } of imports) {
      const ids = await db.importPart.findMany({
        where: { importId, kind: { not: "unread" } },
        select: { id: true },
      });
      while (ids.length > 0) {
        const some = ids.splice(0, PARTS_A_READ).map(({ id }) => id);
        for (const part of await db.importPart.findMany({ where: { id: { in: some } } })) {
          for (const { print } of itemsOf(part)) this.#imported.add(print);
          for (const [, print] of broughtBy(part)) this.#imported.add(print);
        }
        await breathe();
      }
    }
  }

  async #readMarriage(db: Queries, companionId: string): Promise<void> {
    for (let after: number | undefined = 0; after !== undefined; await breathe()) {
      const page = await readMessages(db, companionId, { after, sender: "couple", limit: MESSAGES_A_READ });
      for (const { content, createdAt, forgotten } of page) {
        this.#here.add(printOf(content, +createdAt));
        const wording = forgotten ? wordingOf(content) : "";
        if (wording.split(" ").length >= TELLING_WORDS) this.#forgotten.add(printOf(wording));
      }
      after = page.at(-1)?.id;
    }
    const where = { companionId };
    for (const { text, toldAt } of await db.fact.findMany({
      where,
      select: { id: true, text: true, toldAt: true },
    })) {
      this.#here.add(printOf("memory", text, +toldAt));
    }
    for (const { kind, createdAt } of await db.media.findMany({
      where,
      select: { kind: true, createdAt: true },
    })) {
      this.#here.add(printOf("file", kind, +createdAt));
    }
  }

  /** `asHere` are the prints that it could have in this marriage, where those differ from the file's. */
  has(print: number, asHere = [print]): boolean {
    const imported = this.#imported.take(print);
    return asHere.some((one) => this.#here.take(one)) || imported;
  }

  repeatsForgotten(text: string): boolean {
    return this.#forgotten.size > 0 && this.#forgotten.has(printOf(wordingOf(text)));
  }
}
