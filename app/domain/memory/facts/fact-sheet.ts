import { randomUUID } from "node:crypto";
import type { Queries } from "~/platform/database/database";
import type { Fact } from "~/platform/database/generated/client";
import { type Conversation, localTime } from "../conversation";
import { eventDay } from "./event-day";
import { FACT_LIMITS, type FactSource } from "./kinds";
import type { Revision } from "./revise";

export type { Fact };

interface Origin {
  source: FactSource;
  toldAt: Date;
  messageId?: number;
  pinned?: boolean;
}

/** All of one companion's facts, read once and kept in step with the writes made through it. */
export class FactSheet {
  private constructor(
    private readonly db: Queries,
    private readonly conversation: Conversation,
    /** Newest first, with the ones that were corrected. */
    public all: Fact[],
  ) {}

  static async read(db: Queries, conversation: Conversation): Promise<FactSheet> {
    const query = "SELECT * FROM Fact WHERE companionId = ? ORDER BY id DESC";
    return new FactSheet(db, conversation, await db.$rows<Fact>(query, conversation.companionId));
  }

  get current(): Fact[] {
    const threads = new Set<string>();
    return this.all.filter(({ thread }) => !threads.has(thread) && threads.add(thread));
  }

  /** How many more the user may pin or type. */
  get room(): number {
    return FACT_LIMITS.own - this.current.filter((fact) => fact.pinned || fact.source !== "said").length;
  }

  threadOf({ thread }: Fact): Fact[] {
    return this.all.filter((fact) => fact.thread === thread);
  }

  async add({ text, kind, subject, replaces, basedOn }: Revision<Fact>, origin: Origin): Promise<Fact> {
    const { companionId } = this.conversation;
    const [thread = randomUUID(), ...joined] = replaces.map((fact) => fact.thread);
    if (joined.length > 0) {
      await this.db.fact.updateMany({ where: { companionId, thread: { in: joined } }, data: { thread } });
      for (const fact of this.all) if (joined.includes(fact.thread)) fact.thread = thread;
    }
    const day = kind === "event" ? eventDay(text, localTime(origin.toldAt, this.conversation)) : undefined;
    const fact = await this.db.fact.create({
      data: {
        ...origin,
        companionId,
        thread,
        text,
        kind,
        subject,
        basedOnId: basedOn?.id,
        pinned: origin.pinned || replaces.some((old) => old.pinned),
        happensOn: day?.toJSDate(),
      },
    });
    this.all.unshift(fact);
    await this.#trim();
    return fact;
  }

  /** A thread goes whole, or a corrected fact would hold again. */
  async #trim(): Promise<void> {
    const own = new Set(this.all.filter((fact) => fact.source !== "said").map((fact) => fact.thread));
    const drawn = this.current.filter((fact) => !fact.pinned && !own.has(fact.thread));
    const dropped = drawn.slice(FACT_LIMITS.drawn).map((fact) => fact.thread);
    if (dropped.length === 0) return;
    await this.db.fact.deleteMany({
      where: { companionId: this.conversation.companionId, thread: { in: dropped } },
    });
    this.all = this.all.filter((fact) => !dropped.includes(fact.thread));
  }
}
