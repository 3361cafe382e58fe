// Deleting a long chat in one transaction would stop the site. So its companion is handed to a stand-in
// account that has no key and no login, and a job removes the messages in batches.
import { setImmediate as breathe } from "node:timers/promises";
import type { Queries } from "~/platform/database/database";
import { ENDED } from "../companions/companion";
import type { Context } from "../context";
import { enqueue, type RunningJob } from "../jobs";
import { isLong, removeSomeCleared } from "../messages/store/clear";
import { scrubSoon } from "../scrub";
import { personalTables } from "./tables";

/** These go with the messages. */
const LEFT_FOR_THE_JOB = ["Message", "MemoryTurn"];

export async function setAsideIfLong(tx: Queries, companionId: string, now: Date): Promise<void> {
  if (!(await isLong(tx, companionId))) return;
  const id = ENDED + companionId;
  await tx.user.create({ data: { id, email: id, fullName: "", passwordHash: "", createdAt: now } });
  await tx.companion.updateMany({
    where: { id: companionId },
    data: { userId: id, clearedThrough: 2 ** 31 - 1 },
  });
  for (const [table, { rows, cascades }] of personalTables()) {
    if (cascades && !LEFT_FOR_THE_JOB.includes(table))
      await tx.$executeRawUnsafe(`DELETE FROM "${table}" WHERE ${rows}`, id);
  }
  await enqueue(tx, { kind: "divorce.remove-rest", subject: companionId });
}

export async function removeRest({ db }: Context, { subject, signal }: RunningJob): Promise<void> {
  while (await removeSomeCleared(db, subject)) await breathe(undefined, { signal });
  await db.$transaction(async (tx) => {
    await tx.user.deleteMany({ where: { id: ENDED + subject } });
    await scrubSoon(tx, "erasure");
  });
}
