import { setTimeout as sleep } from "node:timers/promises";
import type { Queries } from "~/platform/database/database";
import type { Phone } from "~/platform/database/generated/client";
import { SEALED } from "~/platform/sealing/columns";
import { EVERYTHING, FILES, finished, SPARE_ROOM } from "~/platform/sealing/state";
import { bookmark, isFinished, markFinished, type Stretch, sealBatch } from "~/platform/sealing/sweep";
import { identityHash } from "../../accounts/marks";
import type { Context } from "../../context";
import type { RunningJob } from "../../jobs";
import { dropContentHashes } from "../../messages/store/write";
import { scrubSoon } from "../../scrub";
import { beginSealing, hasBegun } from "./begin";

const AT_ONCE = 16;
/** Leaves most of the writes that a second allows to the users. */
const PAUSE_MS = 10;

async function hashNumbers(tx: Queries, stretch: Stretch): Promise<void> {
  const query = "SELECT * FROM Phone WHERE companionId > ? AND companionId <= ? AND typeof(number) = 'text'";
  for (const { companionId, number } of await tx.$rows<Phone>(query, ...stretch)) {
    await tx.phone.update({ where: { companionId }, data: { numberHash: await identityHash(tx, number) } });
  }
}

const BEFORE_SEALING: Record<string, (tx: Queries, stretch: Stretch) => Promise<unknown>> = {
  Message: dropContentHashes,
  Phone: hashNumbers,
};

/** A batch that met its keys one by one would start again for each. */
async function readyKeys({ db, keys }: Context, signal: AbortSignal): Promise<void> {
  const query = `SELECT id FROM User WHERE id > ?
    AND (EXISTS (SELECT 1 FROM Companion WHERE userId = User.id) OR EXISTS (SELECT 1 FROM Draft WHERE userId = User.id))
    ORDER BY id LIMIT ${AT_ONCE}`;
  for (let after: string | undefined = ""; after !== undefined; ) {
    const users: { id: string }[] = await db.$rows(query, after);
    await Promise.all(
      users.map(({ id }) => db.$keyFor(id).then((name) => (name ? keys.load(name) : undefined))),
    );
    after = users.at(-1)?.id;
    await sleep(0, undefined, { signal });
  }
}

async function sealFiles({ db, files }: Context, signal: AbortSignal): Promise<void> {
  const place = bookmark(FILES);
  while (!(await isFinished(db, FILES))) {
    signal.throwIfAborted();
    const after = String((await place.read(db)) ?? "");
    const batch = await db.media.findMany({
      where: { id: { gt: after } },
      orderBy: { id: "asc" },
      take: AT_ONCE,
    });
    await Promise.all(
      batch.map(async ({ id, smallType }) => {
        await files.sealInPlace(id);
        if (smallType) await files.sealInPlace(`${id}.small`);
      }),
    );
    const last = batch.at(-1);
    if (last) await place.move(db, last.id);
    else await db.$transaction((tx) => place.drop(tx).then(() => markFinished(tx, FILES)));
  }
}

async function isLeftToSeal(db: Queries): Promise<boolean> {
  const columns = Object.entries(SEALED).flatMap(([table, names]) => names.map((name) => `${table}.${name}`));
  const marks = [...columns, EVERYTHING].map(finished);
  return (await db.secret.count({ where: { name: { in: marks } } })) < marks.length;
}

/** Seals what was stored in plain text. Each batch moves its bookmark in its own transaction, so a kill loses nothing. */
export async function sealExisting(
  ctx: Context,
  { subject, signal }: RunningJob,
  rowsABatch?: number,
): Promise<void> {
  const { db, log } = ctx;
  if (subject === "begin") await beginSealing(ctx);
  if (!(await hasBegun(db)) || !(await isLeftToSeal(db))) return;
  await db.secret.deleteMany({ where: { name: finished(EVERYTHING) } });
  await readyKeys(ctx, signal);
  for (const table of db.$sealedTables.values()) {
    const batch = (tx: Queries) =>
      sealBatch(tx, table, (stretch) => BEFORE_SEALING[table.name]?.(tx, stretch), rowsABatch);
    while (await db.$transaction(batch)) await sleep(PAUSE_MS, undefined, { signal });
  }
  await sealFiles(ctx, signal);
  await db.$transaction(async (tx) => {
    await markFinished(tx, EVERYTHING);
    if (!(await isFinished(tx, SPARE_ROOM))) await scrubSoon(tx, "sealing");
  });
  log.info("sealing.finished");
}
