// What the erasure journal needs, to notice that a message went and to take it away again after a restore.
import type { Queries } from "~/platform/database/database";

export const ON_DELETE = "DELETE ON Message";
export const ON_FORGET = "UPDATE OF forgotten ON Message WHEN new.forgotten AND NOT old.forgotten";

export function deleteAgain(tx: Queries, id: string, createdAt: Date) {
  return tx.message.deleteMany({ where: { id: Number(id), createdAt } });
}

export function forgetAgain(tx: Queries, id: string, createdAt: Date) {
  const where = { id: Number(id), createdAt, forgotten: false };
  return tx.message.updateMany({ where, data: { forgotten: true } });
}
