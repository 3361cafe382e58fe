import { setTimeout as sleep } from "node:timers/promises";
import { type Clock, HOUR, later, MINUTE, SECOND } from "../clock";
import type { Database } from "../database/database";
import type { Job } from "../database/generated/client";
import type { Log } from "../log";
import { KeyError } from "../sealing/key-error";
import { GAVE_WAY } from "./gave-way";
import { enqueue, type JobKind, type RunningJob } from "./queue";

/** Starts that ended with neither a result nor an error, before a job is suspected of causing them. */
const MOST_INTERRUPTIONS = 10;

export class JobRunner<Context extends { db: Database; clock: Clock; log: Log }> {
  #kinds: Map<string, JobKind<Context>>;
  #running = new Map<Promise<void>, string>();
  #stopping = new AbortController();
  #poll: NodeJS.Timeout | undefined;
  #claiming: Promise<void> = Promise.resolve();
  #claimQueued = false;
  #lastIdAtStart = 0;
  #unknown = new Set<string>();

  constructor(
    private readonly ctx: Context,
    kinds: JobKind<Context>[],
    /** Told once of each kind that is due and has no handler. Its rows stay, for a release that has one. */
    private readonly onUnknown: (kind: string) => void = () => {},
  ) {
    this.#kinds = new Map(kinds.map((kind) => [kind.name, kind]));
  }

  /** There is one runner, so whatever is marked as running was cut off. */
  async start(): Promise<void> {
    await this.ctx.db.$transaction(async (tx) => {
      await tx.job.updateMany({ where: { running: true }, data: { running: false } });
      this.#lastIdAtStart =
        (await tx.$rows<{ id: number | null }>("SELECT max(id) AS id FROM Job"))[0]?.id ?? 0;
      for (const { name: kind, everyMs } of this.#kinds.values()) {
        if (everyMs && !(await tx.job.count({ where: { kind } }))) await enqueue(tx, { kind, subject: "" });
      }
    });
    this.#poll = setInterval(() => this.wake(), SECOND);
    this.wake();
  }

  wake(): void {
    if (this.#claimQueued) return;
    this.#claimQueued = true;
    this.#claiming = this.#claiming.then(async () => {
      this.#claimQueued = false;
      if (this.#poll) await this.#claim().catch((error) => this.ctx.log.error("jobs.claim", error));
    });
  }

  /** Resolves when nothing is running or due. */
  async idle(): Promise<void> {
    do {
      await Promise.all(this.#running.keys());
      this.wake();
      await this.#claiming;
    } while (this.#running.size > 0);
  }

  /** Lets running jobs finish for a while, then hands the rest back. */
  async stop(graceMs = 0): Promise<void> {
    clearInterval(this.#poll);
    this.#poll = undefined;
    await this.#claiming;
    const finished = Promise.all(this.#running.keys());
    await Promise.race([finished, sleep(graceMs, undefined, { ref: false })]);
    this.#stopping.abort();
    await Promise.race([finished, sleep(2 * SECOND, undefined, { ref: false })]);
  }

  async #claim(): Promise<void> {
    const { db, clock } = this.ctx;
    const due = await db.$rows<Job>(
      `SELECT * FROM Job WHERE id IN (SELECT id FROM (
        SELECT id, row_number() OVER (PARTITION BY kind ORDER BY id) AS place
        FROM Job WHERE running = 0 AND runAt <= ? AND id NOT IN (SELECT value FROM json_each(?))
      ) WHERE place <= 100) ORDER BY id`,
      clock.now().getTime(),
      JSON.stringify([...db.$startedJobs]),
    );
    for (const { kind } of due) {
      if (this.#kinds.has(kind) || this.#unknown.has(kind)) continue;
      this.#unknown.add(kind);
      this.onUnknown(kind);
    }
    const free = new Map([...this.#kinds].map(([name, kind]) => [name, kind.concurrency ?? 1]));
    const take = (kind: string) => {
      const places = free.get(kind) ?? 0;
      free.set(kind, places - 1);
      return places > 0;
    };
    for (const kind of this.#running.values()) take(kind);
    const chosen = due.filter((job) => take(job.kind));
    for (const row of chosen) if (this.#isFirstTry(row)) this.#begin(row);

    const ids = chosen.filter((row) => !this.#isFirstTry(row)).map((row) => row.id);
    const claim = { where: { id: { in: ids } }, data: { running: true, attempt: { increment: 1 } } };
    if (ids.length > 0) for (const row of await db.job.updateManyAndReturn(claim)) this.#begin(row);
    if (chosen.length >= 100) this.wake();
  }

  /**
   * A chat's jobs are the frequent ones, so their first start is not written down, which saves a transaction.
   * If it is cut off, the next runner finds the row, and counts its starts from there.
   */
  #isFirstTry({ id, companionId, attempt, failures }: Job): boolean {
    return companionId !== null && id > this.#lastIdAtStart && attempt === 0 && failures === 0;
  }

  #begin(row: Job): void {
    const started = this.ctx.db.$startedJobs.add(row.id);
    const run = this.#run(row).finally(() => {
      started.delete(row.id);
      this.#running.delete(run);
      this.wake();
    });
    this.#running.set(run, row.kind);
  }

  async #run(row: Job): Promise<void> {
    const { db, clock, log } = this.ctx;
    const kind = this.#kinds.get(row.kind) as JobKind<Context>;
    const where = { id: row.id, attempt: row.attempt };
    const job: RunningJob = {
      ...row,
      signal: this.#stopping.signal,
      finish: async (tx) => (await tx.job.deleteMany({ where })).count > 0,
    };
    const runAgain = (delay: number, failures: number) => () =>
      db.job.updateMany({ where, data: { running: false, failures, runAt: later(clock.now(), delay) } });
    const { tries, everyMs, retryMs = 5 * SECOND } = kind;
    const spent = (failures: number) =>
      tries !== undefined && !everyMs && (failures >= tries || row.attempt > tries + MOST_INTERRUPTIONS);

    let settle: () => Promise<unknown> = everyMs ? runAgain(everyMs, 0) : () => job.finish(db);
    try {
      await (spent(row.failures) ? kind.giveUp?.(this.ctx, job) : kind.run(this.ctx, job));
    } catch (error) {
      if (job.signal.aborted) return;
      if (error instanceof KeyError) {
        // Waiting for a key is no failure of the job's, and uses up none of its tries.
        const runAt = later(clock.now(), error.trouble === "missing" ? MINUTE : 2 * SECOND);
        const data = { running: false, runAt, attempt: Math.max(0, row.attempt - 1) };
        return this.#settle(row, () => db.job.updateMany({ where, data }));
      }
      const fields = { kind: row.kind, job: row.id, attempt: row.attempt };
      if ((error as { code?: string } | undefined)?.code === GAVE_WAY) log.info("job.gave-way", fields);
      else log.error("job.failed", error, fields);
      const failures = row.failures + 1;
      const backoff = Math.min(retryMs * 2 ** row.failures, everyMs ?? HOUR, HOUR);
      settle = runAgain(spent(failures) && !spent(row.failures) ? 0 : backoff, failures);
    }
    await this.#settle(row, settle);
  }

  /** With a full disk this write fails too, and the job would stay marked as running until a restart. */
  async #settle(row: Job, settle: () => Promise<unknown>): Promise<void> {
    while (!this.#stopping.signal.aborted) {
      try {
        return void (await settle());
      } catch (error) {
        this.ctx.log.error("job.settle", error, { kind: row.kind, job: row.id });
        await sleep(5 * SECOND, undefined, { ref: false });
      }
    }
  }
}
