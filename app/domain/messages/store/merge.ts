// A chat's order is its ids' order. To put older messages before it, its own move up to new ids.
import type { Queries } from "~/platform/database/database";
import { SEALED } from "~/platform/sealing/columns";
import type { Message } from "./read";
import type { NewMessage } from "./write";

/** How an imported message's key starts. */
export const IMPORTED = "import.";

export const isImported = ({ key }: Message) => key?.startsWith(IMPORTED) === true;

/** Sets aside the next `count` ids, and returns the one before them. Whatever is said later comes after them. */
export async function reserveIds(tx: Queries, count: number): Promise<number> {
  const [last] = await tx.$rows<{ seq: number }>("SELECT seq FROM sqlite_sequence WHERE name = 'Message'");
  const floor = Number(last?.seq ?? 0);
  await tx.$executeRaw`DELETE FROM sqlite_sequence WHERE name = 'Message'`;
  await tx.$executeRaw`INSERT INTO sqlite_sequence VALUES ('Message', ${BigInt(floor + count)})`;
  return floor;
}

export function countSince(db: Queries, companionId: string, since: Date): Promise<number> {
  return db.message.count({ where: { companionId, createdAt: { gt: since } } });
}

/** For ids that were set aside. */
export async function insertMessages(
  tx: Queries,
  companionId: string,
  data: (NewMessage & { id: number })[],
) {
  await tx.message.createMany({ data });
  tx.$announce(companionId);
}

/** Whatever has a key to the message follows it. A sealed value is bound to its id, so it is written again. */
export async function moveMessage(tx: Queries, fromId: number, message: Message): Promise<void> {
  const { id, answersId, quotes } = message;
  const sealed = Object.entries(message).filter(([column]) => SEALED.Message?.includes(column));
  await tx.$executeRaw`UPDATE Message SET id = ${id} WHERE id = ${fromId}`;
  await tx.message.updateMany({ where: { id }, data: { ...Object.fromEntries(sealed), answersId, quotes } });
}

export function findByKeys(db: Queries, companionId: string, keys: string[]): Promise<Message[]> {
  const query = `SELECT Message.* FROM json_each(?) CROSS JOIN Message
    ON companionId = ? AND Message.key = json_each.value ORDER BY Message.id`;
  return db.$rows(query, JSON.stringify(keys), companionId);
}
