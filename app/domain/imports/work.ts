import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import { later, SECOND } from "~/platform/clock";
import { companionOf } from "../companions/companion";
import { type Couple, coupleOf } from "../companions/couple";
import type { Context } from "../context";
import { enqueueOnce, type RunningJob } from "../jobs";
import { type Import, queueWork, summaryOf } from "./parts";
import { placeFiles } from "./place-files";
import { placeLife } from "./place-life";
import { placeMemories } from "./place-memories";
import { makeRoom, placeMessages, queueVectors } from "./place-messages";
import { dropStep, undoStep } from "./undo";

/** One user's imports get this long, and then wait behind everyone else's. */
const TURN = SECOND;
const WAIT_FOR_QUIET = 2 * SECOND;
/** A short import is over by the time that its page loads. */
const PAGE_WAIT = 4 * SECOND;

/** In this order, since memories and files refer to messages. */
const PLACE = { life: placeLife, messages: placeMessages, memories: placeMemories, files: placeFiles };

type Next = "more" | "later" | "rest";

async function placeStep(ctx: Context, couple: Couple, row: Import): Promise<Next> {
  const { db } = ctx;
  const companionId = couple.companion.id;
  for (const kind of Object.keys(PLACE) as (keyof typeof PLACE)[]) {
    const where = { importId: row.id, kind, state: "waiting" } as const;
    const part = await db.importPart.findFirst({
      where,
      orderBy: { id: kind === "messages" ? "desc" : "asc" },
    });
    if (!part) continue;
    const placing = { couple, row, part, summary: summaryOf(row) };
    if (kind === "messages" && row.floorId === null) return (await makeRoom(ctx, placing)) ? "more" : "later";
    await PLACE[kind](ctx, placing);
    return "more";
  }
  await db.$transaction(async (tx) => {
    const data = { state: "done", expiresAt: null } as const;
    if ((await tx.import.updateMany({ where: { id: row.id, state: "running" }, data })).count === 0) return;
    await queueVectors(tx, companionId, row);
    await enqueueOnce(tx, { kind: "imports.draw-facts", subject: row.id, companionId });
  });
  return "more";
}

async function step(ctx: Context, userId: string): Promise<Next> {
  const { db } = ctx;
  const rows = await db.import.findMany({
    where: { userId, state: { in: ["dropping", "undoing", "running"] } },
    orderBy: { id: "asc" },
  });
  const companionId = (await companionOf(ctx, userId))?.id;
  const going = rows.find(({ state }) => state !== "running");
  if (going) {
    await db.$transaction(async (tx) => {
      const row = await tx.import.findUnique({ where: { id: going.id } });
      if (row) await (row.state === "dropping" ? dropStep(tx, row) : undoStep(tx, row, companionId));
    });
    return "more";
  }
  const couple = await coupleOf(db, companionId ?? null);
  return couple && rows[0] ? placeStep(ctx, couple, rows[0]) : "rest";
}

export async function workOnImports(ctx: Context, { subject: userId, signal }: RunningJob): Promise<void> {
  const endsAt = performance.now() + TURN;
  let next: Next;
  do {
    next = await step(ctx, userId);
    await breathe(undefined, { signal });
  } while (next === "more" && performance.now() < endsAt);
  if (next === "rest") return;
  await queueWork(ctx.db, userId, next === "later" ? later(ctx.clock.now(), WAIT_FOR_QUIET) : undefined);
}

export async function waitForImports({ db }: Context, userId: string): Promise<void> {
  const endsAt = performance.now() + PAGE_WAIT;
  const where = { userId, state: { in: ["running" as const, "undoing" as const] } };
  while (performance.now() < endsAt && (await db.import.count({ where })) > 0) await sleep(50);
}
