import { AsyncLocalStorage } from "node:async_hooks";
import { type Clock, SECOND } from "~/platform/clock";
import type { Database, Queries } from "~/platform/database/database";
import type { Log } from "~/platform/log";
import { utcDay } from "./days";

/** Whom a call is for. A job may know only the companion. */
export interface Payer {
  userId?: string;
  companionId?: string;
}

/** The request or job that a call to a provider belongs to. */
interface Work {
  payer(): Promise<Payer>;
  /** Set for a reply, on the `performance.now()` scale. */
  replyStartedAt?: number;
}

interface Charge extends Payer {
  day: string;
  provider: string;
  dollars: number;
}

export type SavedCharge = Omit<Charge, keyof Payer> & { userId: string | null };

const SAVE_AFTER = 10 * SECOND;

export async function userOf(db: Queries, { userId, companionId }: Payer): Promise<string | null> {
  if (companionId)
    return (
      (await db.companion.findUnique({ where: { id: companionId }, select: { userId: true } }))?.userId ??
      null
    );
  return userId && (await db.user.count({ where: { id: userId } })) ? userId : null;
}

/** What providers are estimated to cost. It is saved in batches, since LiteFS allows few writes a second. */
export class Spending {
  readonly work = new AsyncLocalStorage<Work>();
  #unsaved = new Map<string, Charge>();
  #timer: NodeJS.Timeout | undefined;
  #today = { day: "", dollars: 0 };

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly onSave: (tx: Queries, charge: SavedCharge, now: Date) => Promise<void>,
  ) {}

  async payer(): Promise<Payer> {
    const work = this.work.getStore();
    return work ? work.payer().catch(() => ({})) : {};
  }

  /** Only the primary spends, so after this the day's total needs no query. */
  async load(): Promise<void> {
    const day = utcDay(this.clock.now());
    const { _sum } = await this.db.spend.aggregate({ where: { day }, _sum: { dollars: true } });
    this.#today = { day, dollars: _sum.dollars ?? 0 };
  }

  get today(): number {
    return this.#today.day === utcDay(this.clock.now()) ? this.#today.dollars : 0;
  }

  add(provider: string, dollars: number, payer: Payer): void {
    const day = utcDay(this.clock.now());
    this.#today = { day, dollars: this.today + dollars };
    const key = [day, provider, payer.companionId ?? payer.userId].join();
    this.#unsaved.set(key, {
      ...payer,
      day,
      provider,
      dollars: dollars + (this.#unsaved.get(key)?.dollars ?? 0),
    });
    this.#timer ??= setTimeout(() => this.save(), SAVE_AFTER).unref();
  }

  async save(): Promise<void> {
    const charges = this.#takeUnsaved();
    if (charges.length === 0) return;
    await this.db
      .$transaction((tx) => this.#write(tx, charges))
      .catch((error) => this.log.error("spend.unsaved", error));
  }

  /** Rides along with a transaction that is being made anyway. */
  saveWith(tx: Queries): Promise<void> {
    return this.#write(tx, this.#takeUnsaved());
  }

  #takeUnsaved(): Charge[] {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const charges = [...this.#unsaved.values()];
    this.#unsaved.clear();
    return charges;
  }

  async #write(tx: Queries, charges: Charge[]): Promise<void> {
    for (const { day, provider, dollars, ...payer } of charges) {
      const where = { day, provider, userId: await userOf(tx, payer) };
      const row = await tx.spend.findFirst({ where });
      if (row) await tx.spend.update({ where: { id: row.id }, data: { dollars: { increment: dollars } } });
      else await tx.spend.create({ data: { ...where, dollars } });
      await this.onSave(tx, { ...where, dollars }, this.clock.now());
    }
  }
}
