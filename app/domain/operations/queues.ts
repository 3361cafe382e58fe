import type { Context } from "../context";

interface Queue {
  kind: string;
  running: number;
  due: number;
  retrying: number;
  /** When the job that has waited longest fell due. */
  dueSince: number | null;
}

/** Each kind of job that has a row. A timer that is still to come is in none of the three states. */
export function queues({ db, clock }: Context): Promise<Queue[]> {
  return db.$rows<Queue>(
    `SELECT kind, sum(started) AS running, sum(due) AS due, sum(NOT started AND NOT due AND failures > 0) AS retrying,
      min(iif(due, nullif(runAt, 0), NULL)) AS dueSince
    FROM (
      SELECT *, NOT started AND runAt <= ? AS due
      FROM (SELECT *, running OR id IN (SELECT value FROM json_each(?)) AS started FROM Job)
    ) GROUP BY kind`,
    clock.now().getTime(),
    JSON.stringify([...db.$startedJobs]),
  );
}
