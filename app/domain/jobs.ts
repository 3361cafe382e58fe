import { HOUR, MINUTE, SECOND } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import * as queue from "~/platform/jobs/queue";

// What a job can be about. Each reads the subject back from its row.
const [messageId, textId, importId, time] = [Number, Number, Number, Number];
const [userId, companionId, rowId, word, nothing] = [String, String, String, String, String];

interface Kind extends queue.JobRules {
  subject: (stored: string) => string | number;
  /** Whom its calls to providers are charged to. A companion's jobs also go with him. */
  payer: "companion" | "user" | "site";
}

/** Every kind of job. Names are stored in the database, so one that has been released never changes. */
export const JOB_KINDS = {
  "accounts.email-link": { subject: rowId, payer: "site", concurrency: 4, tries: 8 },
  "accounts.email-changed": { subject: word, payer: "site", tries: 8 },
  "accounts.drop-expired": { subject: nothing, payer: "site", everyMs: HOUR },

  "billing.end-preview": { subject: word, payer: "site" },
  "billing.stop-renewal": { subject: userId, payer: "user", concurrency: 4 },
  // After these tries, reconciling goes on with the order for as long as it takes.
  "billing.sync": { subject: rowId, payer: "site", concurrency: 4, tries: 8 },
  "billing.reconcile": { subject: nothing, payer: "site", everyMs: MINUTE },
  "billing.email-receipt": { subject: rowId, payer: "site", tries: 12 },
  "billing.email-refund": { subject: rowId, payer: "site", tries: 12 },
  "billing.email-failure": { subject: rowId, payer: "site", tries: 12 },
  "billing.email-cancellation": { subject: rowId, payer: "site", tries: 12 },
  "billing.email-renewal": { subject: rowId, payer: "site", tries: 12 },

  // The user's id is followed by a space and the request's own.
  "companions.portrait": { subject: userId, payer: "user", concurrency: 8, tries: 2, retryMs: 200 },
  "companions.remove-files": { subject: rowId, payer: "site", concurrency: 32, retryMs: 500 },
  "companions.drop-leftovers": { subject: nothing, payer: "site", everyMs: HOUR },

  "messages.billing-notice": { subject: userId, payer: "user", tries: 5 },
  "messages.billing-mended": { subject: userId, payer: "user", tries: 5 },
  "messages.remove-cleared": { subject: companionId, payer: "companion" },
  "messages.scrub": { subject: word, payer: "site", retryMs: 500 },

  // Giving up loses nothing: his next reply asks again.
  "life.write": { subject: companionId, payer: "companion", concurrency: 2, tries: 6, retryMs: 20 * SECOND },
  // Giving up loses nothing: each starts from its mark, and later messages queue it again.
  "memory.index": { subject: companionId, payer: "companion", concurrency: 2, tries: 3 },
  "memory.embed": { subject: companionId, payer: "companion", tries: 4, retryMs: 30 * SECOND },
  "memory.catch-up": { subject: nothing, payer: "site", everyMs: 10 * MINUTE },
  "memory.ask": { subject: companionId, payer: "companion", concurrency: 2, tries: 5, retryMs: MINUTE },

  "replies.write": { subject: messageId, payer: "companion", concurrency: 1000, tries: 2, retryMs: 0 },
  "replies.check-again": { subject: messageId, payer: "companion", tries: 10, retryMs: SECOND },

  // Most of this job is waiting for his words, so it must never wait for a place.
  "voice.speak-reply": { subject: messageId, payer: "companion", concurrency: 1000, tries: 2, retryMs: 0 },
  "voice.delete": { subject: word, payer: "site" },

  "albums.make-picture": {
    subject: rowId,
    payer: "companion",
    concurrency: 8,
    tries: 3,
    retryMs: 3 * SECOND,
  },
  "albums.drop-leftovers": { subject: nothing, payer: "site", everyMs: 24 * HOUR },

  "texting.pass-on": { subject: companionId, payer: "companion", concurrency: 16, retryMs: SECOND },
  "texting.catch-up-timer": { subject: nothing, payer: "site", everyMs: 5 * MINUTE },
  "texting.catch-up": { subject: time, payer: "site" },
  "texting.send": { subject: messageId, payer: "companion" },
  // Nine tries ride out an outage of twenty minutes.
  "texting.deliver": { subject: textId, payer: "companion", concurrency: 8, tries: 9 },
  "texting.write-off": { subject: textId, payer: "companion" },
  "texting.forget": { subject: word, payer: "site", concurrency: 4, retryMs: SECOND },
  "texting.check-ins": { subject: nothing, payer: "site", everyMs: MINUTE },

  "notifications.send": {
    subject: rowId,
    payer: "companion",
    concurrency: 16,
    tries: 5,
    retryMs: 10 * SECOND,
  },

  // One at a time for the whole site, in turns of a second.
  "imports.work": { subject: userId, payer: "user", retryMs: SECOND },
  "imports.draw-facts": { subject: importId, payer: "companion", tries: 5, retryMs: MINUTE },
  "imports.drop-stale": { subject: nothing, payer: "site", everyMs: HOUR },

  "divorce.remove-rest": { subject: companionId, payer: "site" },

  "operations.email-alert": { subject: word, payer: "site", tries: 12 },
  "operations.look-for-trouble": { subject: nothing, payer: "site", everyMs: 5 * MINUTE },
  "operations.check-up": { subject: nothing, payer: "site", tries: 1 },
  "operations.back-up": { subject: nothing, payer: "site", everyMs: HOUR, retryMs: 5 * MINUTE },
  "operations.journal-erasures": { subject: word, payer: "site" },
  "operations.replay-erasures": { subject: nothing, payer: "site" },
  "operations.remove-strays": { subject: nothing, payer: "site" },
  "operations.seal": { subject: word, payer: "site" },
  "operations.destroy-key": { subject: word, payer: "site", concurrency: 8, retryMs: 500 },
  "operations.rewrap-keys": { subject: nothing, payer: "site" },
  "operations.wipe": { subject: nothing, payer: "site", tries: 1 },
} as const satisfies Record<string, Kind>;

type Kinds = typeof JOB_KINDS;
export type JobName = keyof Kinds;
export type SubjectOf<Name extends JobName> = ReturnType<Kinds[Name]["subject"]>;
export type RunningJob<Subject = string> = Omit<queue.RunningJob, "subject"> & { subject: Subject };

type NewJob = {
  [Name in JobName]: {
    kind: Name;
    subject: SubjectOf<Name>;
    runAt?: Date;
  } & (Kinds[Name]["payer"] extends "companion" ? { companionId: string } : unknown);
}[JobName];

export const enqueue: (db: Queries, job: NewJob) => Promise<void> = queue.enqueue;
export const enqueueOnce: (db: Queries, job: NewJob) => Promise<void> = queue.enqueueOnce;

/** Picks out rows of the job table. */
export function jobsOf<Name extends JobName>(
  kind: Name,
  { subject, companionId }: { subject?: SubjectOf<Name>; companionId?: string } = {},
) {
  return { where: { kind, subject: subject?.toString(), companionId } };
}
