import type { Queries } from "../database/database";

export interface NewJob {
  /** "folder.verb", as the handler names it. */
  kind: string;
  /** The id of what the job is about. */
  subject: string | number;
  /** Makes the job vanish with the companion. */
  companionId?: string;
  runAt?: Date;
}

export interface RunningJob {
  subject: string;
  companionId: string | null;
  /** How many earlier runs threw. */
  failures: number;
  /** Fires when the process must stop. The job then runs again at the next start. */
  signal: AbortSignal;
  /** Ends the job inside the transaction that stores its result. If this is false, store nothing. */
  finish(tx: Queries): Promise<boolean>;
}

export interface JobRules {
  /** How many run at once. The default is one. */
  concurrency?: number;
  /** How many runs may throw before giving up. The default is to keep trying. */
  tries?: number;
  /** The wait after the first failure, which then doubles up to an hour. */
  retryMs?: number;
  /** Makes it a timer, which needs no queuing. */
  everyMs?: number;
}

export interface JobKind<Context> extends JobRules {
  name: string;
  run(ctx: Context, job: RunningJob): Promise<void>;
  giveUp?(ctx: Context, job: RunningJob): Promise<void>;
}

const AT_ONCE = new Date(0);

export async function enqueue(db: Queries, { subject, runAt = AT_ONCE, ...job }: NewJob): Promise<void> {
  await db.job.create({ data: { ...job, subject: String(subject), runAt }, select: { id: true } });
}

/** Queues the job unless the same one is already waiting to start by then. */
export async function enqueueOnce(db: Queries, job: NewJob): Promise<void> {
  const waiting = await db.job.findMany({
    where: { kind: job.kind, subject: String(job.subject) },
    select: { id: true, running: true, runAt: true },
  });
  if (
    waiting.every(
      ({ id, running, runAt }) => running || db.$startedJobs.has(id) || runAt > (job.runAt ?? AT_ONCE),
    )
  )
    await enqueue(db, job);
}
