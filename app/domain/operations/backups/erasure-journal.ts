import { randomUUID } from "node:crypto";
import { DAY, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { connectBucket } from "~/platform/media/s3";
import { DESTROYED, ownerOfKey } from "~/platform/sealing/keyring";
import { ENDED } from "../../companions/companion";
import type { Context } from "../../context";
import { deleteRows, type Extent } from "../../divorce/erase";
import { enqueue, jobsOf } from "../../jobs";
import { deleteAgain, forgetAgain, ON_DELETE, ON_FORGET } from "../../messages/store/erasures";
import { scrubSoon } from "../../scrub";
import { eraseNumber } from "../../texting/phone";
import { timeKey } from "./time-key";

export const JOURNAL_LIFE = 365 * DAY;
const BATCH = 500;

interface Erasure {
  /** What the trigger fires on. A row that goes with its owner needs no entry of its own. */
  event: string;
  /** The column that names the row, if not `id`. */
  key?: string;
  /** A restored database hands out its later numbers again, so a number alone could name a new row. */
  stamp: string;
  redo(tx: Queries, id: string, stamp: Date): Promise<{ count: number }>;
}

const userStays = "EXISTS (SELECT 1 FROM User WHERE id = old.userId)";
const companionStays = `EXISTS (SELECT 1 FROM Companion WHERE id = old.companionId AND userId NOT LIKE '${ENDED}%')`;

async function eraseAgain(tx: Queries, userId: string | undefined, extent: Extent) {
  if (!userId || userId.startsWith(ENDED)) return { count: 0 };
  await deleteRows(tx, userId, extent);
  await enqueue(tx, { kind: "billing.stop-renewal", subject: userId });
  return { count: 1 };
}

async function divorceAgain(tx: Queries, id: string) {
  const companion = await tx.companion.findUnique({ where: { id }, select: { userId: true } });
  return eraseAgain(tx, companion?.userId, "divorce");
}

async function eraseKeysOwner(tx: Queries, keyId: string, extent: Extent) {
  const user = await tx.user.findFirst({ where: { id: ownerOfKey(keyId), keyId }, select: { id: true } });
  return eraseAgain(tx, user?.id, extent);
}

const ERASURES: Record<string, Erasure> = {
  account: {
    event: "DELETE ON User",
    stamp: "createdAt",
    redo: async (tx, id) =>
      eraseAgain(tx, (await tx.user.findUnique({ where: { id }, select: { id: true } }))?.id, "deletion"),
  },
  companion: {
    event: `DELETE ON Companion WHEN ${userStays}`,
    stamp: "createdAt",
    redo: divorceAgain,
  },
  setAside: { event: "UPDATE OF userId ON Companion", stamp: "createdAt", redo: divorceAgain },
  key: {
    event: "UPDATE OF keyId ON User WHEN old.keyId IS NOT NULL AND new.keyId IS NULL",
    key: "keyId",
    stamp: "createdAt",
    redo: (tx, keyId) => eraseKeysOwner(tx, keyId, "divorce"),
  },
  message: {
    event: `${ON_DELETE} WHEN ${companionStays}`,
    stamp: "createdAt",
    redo: deleteAgain,
  },
  forgotten: {
    event: ON_FORGET,
    stamp: "createdAt",
    async redo(tx, id, createdAt) {
      const forgotten = await forgetAgain(tx, id, createdAt);
      if (forgotten.count) await tx.memoryTurn.deleteMany({ where: { messageId: Number(id) } });
      return forgotten;
    },
  },
  fact: {
    event: `DELETE ON Fact WHEN ${companionStays}`,
    stamp: "toldAt",
    redo: (tx, id, toldAt) => tx.fact.deleteMany({ where: { id: Number(id), toldAt } }),
  },
  phone: {
    event: `DELETE ON Phone WHEN ${companionStays}`,
    key: "companionId",
    stamp: "verifiedAt",
    async redo(tx, companionId, verifiedAt) {
      const count = await tx.phone.count({ where: { companionId, verifiedAt } });
      if (count) await eraseNumber(tx, companionId);
      return { count };
    },
  },
  voice: {
    event: `DELETE ON CustomVoice WHEN ${companionStays}`,
    key: "companionId",
    stamp: "createdAt",
    redo: (tx, companionId, createdAt) => tx.customVoice.deleteMany({ where: { companionId, createdAt } }),
  },
  media: {
    event: `DELETE ON Media WHEN ${userStays} AND (old.companionId IS NULL OR ${companionStays})`,
    stamp: "createdAt",
    async redo(tx, id) {
      const erased = await tx.media.deleteMany({ where: { id } });
      if (erased.count)
        await tx.companion.updateMany({ where: { portraitId: id }, data: { portraitId: null } });
      return erased;
    },
  },
};

/** Triggers catch every way of deleting, present or future, in the transaction that deletes. */
export async function journalErasures({ db, settings }: Context): Promise<void> {
  if (!settings.BUCKET_NAME) return;
  for (const [name, { event, key = "id", stamp }] of Object.entries(ERASURES)) {
    await db.$executeRawUnsafe(
      `CREATE TEMP TRIGGER journal_${name} AFTER ${event} BEGIN
         INSERT INTO Job (kind, subject, runAt) VALUES ('operations.journal-erasures', '${name} ' || old.${key} || ' ' || old.${stamp}, 0);
       END`,
    );
  }
}

/** Moves the waiting entries to the bucket, where they survive the loss of the database. They hold only ids. */
export async function sendJournal({
  db,
  clock,
  settings,
}: Pick<Context, "db" | "clock" | "settings">): Promise<void> {
  for (;;) {
    const jobs = await db.job.findMany({ ...jobsOf("operations.journal-erasures"), take: BATCH });
    if (jobs.length === 0) return;
    const entries = Buffer.from(jobs.map((job) => job.subject).join("\n"));
    await connectBucket(settings, "erasures")?.put(`${timeKey(clock.now())}-${randomUUID()}`, entries);
    await db.job.deleteMany({ where: { id: { in: jobs.map((job) => job.id) } } });
  }
}

/** A destroyed key is a record of its divorce, even where there is no bucket and so no journal. */
async function finishDivorces({ db, keys }: Pick<Context, "db" | "keys">): Promise<number> {
  const users = await db.$rows<{ keyId: string }>(
    "SELECT keyId FROM json_each(?) CROSS JOIN User ON User.id = value ->> 0 AND keyId = value ->> 1",
    JSON.stringify((await keys.destroyedNames()).map((name) => [ownerOfKey(name), name])),
  );
  for (const { keyId } of users) {
    const extent = String(await keys.store.get(DESTROYED + keyId)) === "deletion" ? "deletion" : "divorce";
    await db.$transaction((tx) => eraseKeysOwner(tx, keyId, extent));
  }
  return users.length;
}

/** Erases again what was erased from about that time on, and counts what was still there. */
export async function replayErasures(
  { db, settings, keys }: Pick<Context, "db" | "settings" | "keys">,
  since: Date,
): Promise<number> {
  const journal = connectBucket(settings, "erasures");
  let erased = 0;
  for (const key of (await journal?.list(timeKey(later(since, -DAY)))) ?? []) {
    const entries = (await journal?.get(key))?.toString().split("\n") ?? [];
    await db.$transaction(async (tx) => {
      for (const entry of entries) {
        const [name = "", id = "", stamp] = entry.split(" ");
        erased += (await ERASURES[name]?.redo(tx, id, new Date(Number(stamp))))?.count ?? 0;
      }
    });
  }
  erased += await finishDivorces({ db, keys });
  if (erased > 0) await scrubSoon(db, "account");
  return erased;
}

export async function pruneJournal({ clock, settings }: Context): Promise<void> {
  const journal = connectBucket(settings, "erasures");
  const oldest = timeKey(later(clock.now(), -JOURNAL_LIFE - DAY));
  for (const key of (await journal?.list()) ?? []) if (key < oldest) await journal?.remove(key);
}
