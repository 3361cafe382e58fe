// Merges an import into the chat by date, from the newest message down. The chat is in order after every step.
import { DAY } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { findCompanion } from "../companions/companion";
import type { Context } from "../context";
import { type JobName, jobsOf } from "../jobs";
import { conversationFor } from "../memory/conversation";
import { queueEmbedding } from "../memory/embed";
import { upToDate } from "../memory/facts/find";
import { indexMessages } from "../memory/index-messages";
import { insertTurns } from "../memory/turn-table";
import { countSince, insertMessages, moveMessage, reserveIds } from "../messages/store/merge";
import { type Message, readMessages } from "../messages/store/read";
import { passesCheck } from "./check";
import { instantOf } from "./dates";
import { pacer } from "./pace";
import { type Brought, type Import, itemsOf, keyOf, leaveOut, type Printed, type Said } from "./parts";
import { commitStep, type Placing } from "./placing";
import { followMoves, withNewIds } from "./references";
import { IMPORT_LIMITS, type Summary } from "./view";

const MOVES_A_STEP = 60;
/** These hold on to a message's id. */
const USING_IDS: JobName[] = [
  "replies.write",
  "replies.check-again",
  "voice.speak-reply",
  "texting.send",
  "albums.make-picture",
];

type Arriving = Printed<Said> & { sender: "user" | "husband"; createdAt: Date };

/** For the import, and for whatever must move. */
export async function idsNeeded(db: Queries, companionId: string, row: Import, summary: Summary) {
  const earliest = new Date(Math.min(summary.earliest ?? 0, +row.createdAt) - DAY);
  return summary.found.messages && summary.found.messages + (await countSince(db, companionId, earliest));
}

/** Sets those ids aside. Says no while he is in the middle of something. */
export async function makeRoom(ctx: Context, { couple, row, summary }: Placing): Promise<boolean> {
  const { db } = ctx;
  const companionId = couple.companion.id;
  // Memory's marks are about to jump, so it first reads all that is before them.
  const factsThrough = async () => (await findCompanion(db, companionId))?.factsThrough;
  for (let mark: number | undefined = -1; mark !== (await factsThrough()); await upToDate(ctx, companionId)) {
    mark = await factsThrough();
  }
  await indexMessages(ctx, conversationFor(couple));

  return db.$transaction(async (tx) => {
    if (await tx.job.count({ where: { companionId, kind: { in: USING_IDS } } })) return false;
    if (!(await tx.import.count({ where: { id: row.id, state: "running" } }))) return true;
    const count = await idsNeeded(tx, companionId, row, summary);
    const floorId = await reserveIds(tx, count);
    const nextId = floorId + count;
    await tx.import.updateMany({ where: { id: row.id }, data: { floorId, nextId } });
    await tx.companion.updateMany({ where: { id: companionId }, data: { factsThrough: nextId } });
    const mark = { indexedThrough: nextId };
    await tx.memoryIndex.upsert({ where: { companionId }, create: { companionId, ...mark }, update: mark });
    return true;
  });
}

/** The vectors' mark has passed the new ids by now, or is about to. */
export async function queueVectors(tx: Queries, companionId: string, { floorId }: Import): Promise<void> {
  if (floorId === null) return;
  await tx.job.deleteMany(jobsOf("memory.embed", { subject: companionId }));
  const where = { companionId, encodedThrough: { gt: floorId } };
  await tx.memoryIndex.updateMany({ where, data: { encodedThrough: floorId } });
  await queueEmbedding(tx, companionId);
}

async function arrivals({ couple, row, summary, part }: Placing): Promise<Arriving[]> {
  const pace = pacer();
  const arriving: Arriving[] = [];
  for (const said of itemsOf<Said>(part)) {
    const sender = summary.speakers[said.speaker]?.role;
    const isCouple = sender === "user" || sender === "husband";
    if (!isCouple) leaveOut(summary, "stranger");
    if (isCouple && (said.checked || passesCheck(said, summary))) {
      // A chat without dates comes before all that was said here, and no message is later than its import.
      const { when = summary.first } = said;
      const at = when
        ? Math.min(instantOf(when, summary.zone, summary.dayFirst), +row.createdAt)
        : +couple.companion.createdAt;
      arriving.push({ ...said, sender, createdAt: new Date(at) });
    } else summary.handled++;
    await pace();
  }
  return arriving;
}

/** Takes the later of each pair, until either list runs out. The result is oldest first. */
function merge(arriving: Arriving[], present: Message[]): (Arriving | Message)[] {
  const mayBeMore = present.length === MOVES_A_STEP;
  const merged: (Arriving | Message)[] = [];
  for (let said = arriving.at(-1); said && (present.length > 0 || !mayBeMore); said = arriving.at(-1)) {
    const moves = present[0] && present[0].createdAt > said.createdAt;
    merged.unshift((moves ? present.shift() : arriving.pop()) as Arriving | Message);
  }
  return merged;
}

async function noteUnread(tx: Queries, { row, summary }: Placing, placed: Arriving[]): Promise<void> {
  const unread = placed.filter(({ sender, drawn }) => sender === "user" && !drawn).map(({ n }) => ({ n }));
  const items = unread.slice(Math.max(0, unread.length - IMPORT_LIMITS.readForFacts + summary.readForFacts));
  if (items.length === 0) return;
  summary.readForFacts += items.length;
  await tx.importPart.create({
    data: { importId: row.id, kind: "unread", items: JSON.stringify(items), brought: "[]" },
  });
}

export async function placeMessages(ctx: Context, placing: Placing): Promise<void> {
  const { couple, row, summary } = placing;
  const companionId = couple.companion.id;
  const arriving = await arrivals(placing);
  await commitStep(ctx, placing, async (tx) => {
    const before = Number(row.floorId) + 1;
    const merged = merge(
      arriving,
      await readMessages(tx, companionId, { before, newestFirst: true, limit: MOVES_A_STEP }),
    );
    const firstId = Number(row.nextId) - merged.length + 1;
    const ids = new Map(merged.flatMap((one, at) => ("id" in one ? [[one.id, firstId + at]] : [])));
    const moved = merged.flatMap((one) => ("id" in one ? withNewIds(one, ids) : []));
    const placed = merged.filter((one) => "print" in one);
    const added = merged.flatMap((one, at) => {
      if ("id" in one) return [];
      const { n, sender, text: content, createdAt, flags } = one;
      const id = firstId + at;
      const answersId =
        sender === "husband" && merged[at - 1]?.sender === "user" && flags?.kind !== "checkIn"
          ? id - 1
          : null;
      return {
        explicit: false,
        ...flags,
        id,
        companionId,
        sender,
        content,
        createdAt,
        answersId,
        key: keyOf(row.id, n),
      };
    });

    await tx.memoryTurn.deleteMany({ where: { messageId: { in: [...ids.keys()] } } });
    for (const [at, fromId] of [...ids.keys()].entries()) await moveMessage(tx, fromId, moved[at] as Message);
    await followMoves(tx, placing, moved, ids);
    await insertMessages(tx, companionId, added);
    const spoken = moved.filter(({ sender, status }) => sender !== "system" && status === "sent");
    const index = await tx.memoryIndex.findUniqueOrThrow({ where: { companionId } });
    await insertTurns(
      tx,
      index.id,
      [...spoken, ...added].filter(({ forgotten }) => !forgotten),
    );
    await noteUnread(tx, placing, placed);

    await tx.import.updateMany({ where: { id: row.id }, data: { nextId: firstId - 1 } });
    summary.handled += placed.length;
    summary.brought.messages += placed.length;
    const brought = placed.map(
      ({ n, print, flags }): Brought => (flags?.forgotten ? [n, print, true] : [n, print]),
    );
    return { brought, left: arriving };
  });
}
