import { DAY, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Prisma } from "~/platform/database/generated/client";
import type { Context } from "../context";
import type { Events } from "../events";
import { findByKeys } from "../messages/store/merge";
import { removeMessages } from "../messages/store/write";
import { scrubSoon } from "../scrub";
import { type Brought, broughtBy, type Import, type ImportPart, keyOf, queueWork, removePart } from "./parts";
import { queueVectors } from "./place-messages";

const PARTS_A_STEP = 10;
/** No import waits this long, so a staged file of this age has lost its part in a crash. */
const STAGED_LIFE = 10 * DAY;

/** Gives imports up, and leaves alone whatever they have brought. A job removes their parts. */
export async function dropImports(tx: Queries, where: Prisma.ImportWhereInput): Promise<void> {
  const rows = await tx.import.findMany({ where, select: { id: true, userId: true } });
  for (const { id, userId } of rows) {
    await tx.import.updateMany({ where: { id }, data: { state: "dropping", expiresAt: null } });
    await queueWork(tx, userId);
  }
}

/** After a fresh start, the same file can be brought in again. */
export async function dropImportsWithChat(_: Context, tx: Queries, { companionId }: Events["chatCleared"]) {
  const companion = await tx.companion.findUnique({ where: { id: companionId }, select: { userId: true } });
  if (companion) await dropImports(tx, { userId: companion.userId });
}

export async function dropStaleImports({ db, clock }: Context): Promise<void> {
  const now = clock.now();
  const stale = { expiresAt: { lt: now } };
  const lost = { kind: "staged", createdAt: { lt: later(now, -STAGED_LIFE) } } as const;
  if (await db.import.count({ where: stale })) await db.$transaction((tx) => dropImports(tx, stale));
  if (await db.media.count({ where: lost })) await db.media.deleteMany({ where: lost });
}

/** Cancels a preview, stops a running import, or takes back a finished one. */
export async function undoImport({ db }: Context, userId: string, id: number): Promise<void> {
  await db.$transaction(async (tx) => {
    await dropImports(tx, { id, userId, state: "preview" });
    const where = { id, userId, state: { in: ["running" as const, "done" as const] } };
    const { count } = await tx.import.updateMany({ where, data: { state: "undoing", expiresAt: null } });
    if (count) await queueWork(tx, userId);
  });
}

/** Each removes what a part brought, and returns what the user had already deleted or forgotten. */
type Undo = (tx: Queries, companionId: string, brought: Brought[], importId: number) => Promise<Brought[]>;

const UNDO: Partial<Record<ImportPart["kind"], Undo>> = {
  async life(tx, companionId, brought) {
    await tx.lifeDay.deleteMany({ where: { companionId, id: { in: brought.map(([id]) => Number(id)) } } });
    return [];
  },
  async files(tx, companionId, brought) {
    const where = { id: { in: brought.map(([id]) => String(id)) } };
    const present = await tx.media.findMany({ where, select: { id: true } });
    await tx.media.deleteMany({ where });
    await tx.album.deleteMany({
      where: { companionId, key: { startsWith: "imported:" }, pictures: { none: {} } },
    });
    return brought.filter(([place]) => !present.some(({ id }) => id === place));
  },
  async memories(tx, companionId, brought) {
    const present = await tx.fact.findMany({
      where: { companionId, id: { in: brought.map(([id]) => Number(id)) } },
    });
    // A correction made since is the user's own, and stays.
    for (const { id, thread } of present)
      await tx.fact.deleteMany({ where: { companionId, thread, id: { lte: id } } });
    return brought.filter(([place]) => !present.some(({ id }) => id === place));
  },
  async messages(tx, companionId, brought, importId) {
    const present = await findByKeys(
      tx,
      companionId,
      brought.map(([n]) => keyOf(importId, n)),
    );
    await removeMessages(
      tx,
      companionId,
      present.map(({ id }) => id),
    );
    const forgotten = new Map(present.map((message) => [message.key, message.forgotten]));
    return brought.filter(
      ([n, , cameForgotten]) => (forgotten.get(keyOf(importId, n)) ?? "deleted") !== Boolean(cameForgotten),
    );
  },
};

/** Messages go last, since what hangs from them would otherwise look as if the user had deleted it. */
async function nextToUndo(tx: Queries, importId: number) {
  for (const kind of ["unread", "portrait", "life", "files", "memories", "messages"] as const) {
    const part = await tx.importPart.findFirst({
      where: { importId, kind, state: { in: ["waiting", "placed"] } },
    });
    if (part) return part;
  }
}

export async function undoStep(tx: Queries, row: Import, companionId: string | undefined): Promise<void> {
  const { id: importId } = row;
  const part = await nextToUndo(tx, importId);
  if (part) {
    const removed =
      (companionId && (await UNDO[part.kind]?.(tx, companionId, broughtBy(part), importId))) || [];
    await removePart(tx, part);
    const data = {
      importId,
      kind: part.kind,
      state: "undone",
      items: "[]",
      brought: JSON.stringify(removed),
    } as const;
    if (removed.length > 0) await tx.importPart.create({ data });
    return;
  }
  if (companionId) await queueVectors(tx, companionId, row);
  await tx.import.updateMany({ where: { id: importId }, data: { state: "undone", summary: "{}" } });
  await tx.import.deleteMany({ where: { id: importId, parts: { none: {} } } });
  await scrubSoon(tx);
}

export async function dropStep(tx: Queries, { id: importId }: Import): Promise<void> {
  const parts = await tx.importPart.findMany({ where: { importId }, take: PARTS_A_STEP });
  for (const part of parts) await removePart(tx, part);
  if (parts.length === PARTS_A_STEP) return;
  await tx.import.deleteMany({ where: { id: importId } });
  await scrubSoon(tx);
}
