// Takes what a format's reader finds, sifts it, and stores it in parts until the user confirms.
import { SECOND } from "~/platform/clock";
import type { User } from "../accounts/user";
import type { Companion } from "../companions/companion";
import { storeMedia } from "../companions/media";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { excerpt, oneLine, tidy } from "../text";
import { passesCheck } from "./check";
import { identityOf, instantOf } from "./dates";
import { MEGABYTE, tooLarge } from "./formats/text";
import { type Known, printOf } from "./known";
import { pacer } from "./pace";
import {
  type ImportPart,
  type LifeItem,
  leaveOut,
  type Memory,
  type PackedFile,
  type Printed,
  type Said,
} from "./parts";
import { IMPORT_LIMITS, MOST_SPEAKERS, type Role, type Summary } from "./view";

/** A few tens of milliseconds of work for each transaction. */
const PART = { messages: 100, characters: 60_000, memories: 20, files: 20, days: 20, bytes: 4 * MEGABYTE };
const PARTS_A_WRITE = 10;
/** The rest of a long chat is checked as it comes in. */
const CHECKING_TIME = 2 * SECOND;

const USER_NAMES = ["me", "you", "i", "myself", "user", "{{user}}", "human", "wife"];
const HIS_NAMES = ["him", "he", "husband", "ai", "bot", "assistant", "{{char}}"];

const nothing = () => ({ messages: 0, memories: 0, files: 0, days: 0 });

export const blankSummary = (bytes: number): Summary => ({
  format: "transcript",
  bytes,
  speakers: [],
  found: nothing(),
  handled: 0,
  brought: nothing(),
  explicit: 0,
  unchecked: 0,
  leftOut: {},
  unused: [],
  readForFacts: 0,
});

export const superseded = () => new Refusal("That file was replaced by another, or cancelled.", "conflict");

export class Stage {
  readonly #pace = pacer();
  readonly #messages: Printed<Said>[] = [];
  readonly #memories: Printed<Memory>[] = [];
  readonly #files: Printed<PackedFile>[] = [];
  readonly #life: Printed<LifeItem>[] = [];
  readonly #pack: Uint8Array[] = [];
  readonly #ready: Pick<ImportPart, "kind" | "items" | "packId">[] = [];
  #characters = 0;
  #read = 0;
  #checkingMs = 0;
  #lastPrint = 0;
  #forgottenSpeaker: number | undefined;

  constructor(
    private readonly ctx: Context,
    private readonly importId: number,
    private readonly user: User,
    readonly companion: Companion | null,
    private readonly known: Known,
    readonly summary: Summary,
  ) {}

  /** Who a name belongs to, where it says so by itself. */
  roleOf(name: string): Role | undefined {
    const isAmong = (words: string[], ...names: (string | null | undefined)[]) =>
      [...words, ...names.flatMap((full) => (full ? [full, ...full.split(" ", 1)] : []))].some(
        (one) => one.toLowerCase() === name.toLowerCase(),
      );
    if (isAmong(HIS_NAMES, this.companion?.name)) return "husband";
    return isAmong(USER_NAMES, this.user.nickname, this.user.fullName) ? "user" : undefined;
  }

  /** The speaker's place in the summary, or -1 when there are too many. */
  speaker(written: string, role?: Role): number {
    const { speakers } = this.summary;
    const name = excerpt(written.slice(0, 200), 80);
    const place = speakers.findIndex(
      (one) => one.name.toLowerCase() === name.toLowerCase() && one.role === role,
    );
    if (place >= 0 || speakers.length === MOST_SPEAKERS) return place;
    return speakers.push({ name, role, count: 0, sample: "" }) - 1;
  }

  /** Says whether the message is kept. */
  async say(written: Said, { mayBeEmpty = false } = {}): Promise<boolean> {
    const { summary } = this;
    if (++this.#read > IMPORT_LIMITS.messages) {
      const limit = IMPORT_LIMITS.messages.toLocaleString("en-US");
      throw tooLarge(`That chat has too many messages: the limit is ${limit} in one file.`);
    }
    await this.#pace();
    const said = { ...written, text: tidy(written.text), print: 0 };
    const speaker = summary.speakers[said.speaker];
    const fault =
      said.text.length > IMPORT_LIMITS.messageLength ? "long" : !said.text && !mayBeEmpty && "unsaid";
    const reason = speaker ? fault || (this.#isKnown(said) && "known") : "stranger";
    if (reason) leaveOut(summary, reason);
    if (reason || !speaker || !this.#passes(said)) return false;

    // Words that were forgotten here stay forgotten, and so does the answer to them.
    const repeats = this.known.repeatsForgotten(said.text);
    const answers = this.#forgottenSpeaker !== undefined && this.#forgottenSpeaker !== said.speaker;
    if (!said.drawn && (repeats || answers)) said.flags = { ...said.flags, forgotten: true };
    this.#forgottenSpeaker = repeats && !answers ? said.speaker : undefined;

    speaker.count++;
    if (said.checked && !said.flags?.explicit) speaker.sample ||= excerpt(oneLine(said.text), 70);
    this.#noteDate(said);
    summary.found.messages++;
    this.#characters += said.text.length;
    if (this.#messages.push(said) === PART.messages || this.#characters > PART.characters)
      await this.#closeMessages();
    return true;
  }

  /** Without a date, a message is known by all that came before it. */
  #isKnown(said: Printed<Said>): boolean {
    const { text, when } = said;
    said.print = this.#lastPrint = printOf(text, when ? identityOf(when) : `after ${this.#lastPrint}`);
    if (!when || when.exact) return this.known.has(said.print);
    const orders = when.dayFirstAt ? [false, true] : [false];
    return this.known.has(
      said.print,
      orders.map((order) => printOf(text, instantOf(when, this.user.timeZone, order))),
    );
  }

  #passes(said: Said): boolean {
    if (this.#checkingMs > CHECKING_TIME) return ++this.summary.unchecked > 0;
    const start = performance.now();
    const passes = passesCheck(said, this.summary);
    this.#checkingMs += performance.now() - start;
    return passes;
  }

  #noteDate({ when }: Said): void {
    const { summary } = this;
    const earliest = when ? Math.min(when.at, when.dayFirstAt ?? when.at) : 0;
    summary.earliest = Math.min(summary.earliest ?? earliest, earliest);
    if (!when) return;
    summary.first ??= when;
    summary.last = when;
    if (when.dayFirstAt) summary.doubtfulDate ??= when;
    if (!when.exact && !this.user.timeZone) summary.needsZone = true;
  }

  async remember(memory: Memory): Promise<void> {
    const { text = "", toldAt = 0 } = memory.versions.at(-1) ?? {};
    const print = printOf("memory", text, toldAt);
    if (this.known.has(print)) return leaveOut(this.summary, "known");
    this.summary.found.memories++;
    if (this.#memories.push({ ...memory, print }) === PART.memories)
      await this.#close("memories", this.#memories);
  }

  async keepLife(item: LifeItem): Promise<void> {
    if (!item.isWorld) this.summary.found.days++;
    const print = printOf("life", item.text, item.day ?? "");
    if (this.#life.push({ ...item, print }) === PART.days) await this.#close("life", this.#life);
  }

  async keepFile(file: Omit<PackedFile, "start" | "end">, read: () => Promise<Uint8Array>): Promise<void> {
    if (file.kind === "portrait") {
      const bytes = await read();
      return this.#close("portrait", [{ ...file, start: 0, end: bytes.length }], [bytes]);
    }
    const print = printOf("file", file.kind, file.createdAt);
    if (this.known.has(print)) return leaveOut(this.summary, "known");
    const bytes = await read();
    const start = this.#files.at(-1)?.end ?? 0;
    this.#pack.push(bytes);
    this.summary.found.files++;
    const count = this.#files.push({ ...file, print, start, end: start + bytes.length });
    if (count === PART.files || start + bytes.length > PART.bytes)
      await this.#close("files", this.#files, this.#pack);
  }

  async finish(): Promise<void> {
    await this.#closeMessages();
    await this.#close("memories", this.#memories);
    await this.#close("files", this.#files, this.#pack);
    await this.#close("life", this.#life);
    await this.#write();
  }

  #closeMessages(): Promise<void> {
    this.#characters = 0;
    return this.#close("messages", this.#messages);
  }

  /** Empties both lists into a part. */
  async #close(kind: ImportPart["kind"], items: unknown[], pack?: Uint8Array[]): Promise<void> {
    if (items.length === 0) return;
    const file = pack && { bytes: Buffer.concat(pack.splice(0)), type: "application/octet-stream" };
    const packId = file
      ? (await storeMedia(this.ctx, { userId: this.user.id, kind: "staged" }, file)).id
      : null;
    this.#ready.push({ kind, items: JSON.stringify(items.splice(0)), packId });
    if (file || this.#ready.length === PARTS_A_WRITE) await this.#write();
  }

  async #write(): Promise<void> {
    const data = this.#ready.splice(0).map((part) => ({ ...part, importId: this.importId, brought: "[]" }));
    const wanted = await this.ctx.db.$transaction(async (tx) => {
      const reading = await tx.import.count({ where: { id: this.importId, state: "reading" } });
      if (reading) await tx.importPart.createMany({ data });
      else await tx.media.deleteMany({ where: { id: { in: data.flatMap(({ packId }) => packId ?? []) } } });
      return reading;
    });
    if (!wanted) throw superseded();
  }
}
