// What was typed or said, and not sent, waits in the text box, on whichever device the user comes back with.
import type { Queries } from "~/platform/database/database";
import type { Companion } from "../companions/companion";
import { TEXT_LIMITS } from "../limits";
import { excerpt } from "../text";

/** Adds to what waits, unless one already holds the other. */
export function keepUnsent(db: Queries, { id, unsent: waiting }: Companion, text: string) {
  const parts = text.includes(waiting ?? "") ? [text] : waiting?.includes(text) ? [waiting] : [waiting, text];
  return db.companion.updateMany({
    where: { id },
    data: { unsent: excerpt(parts.join("\n"), 3 * TEXT_LIMITS.message) },
  });
}

/** The text box came along with another button. It began with what waited, so it takes its place. */
export async function replaceUnsent(db: Queries, companion: Companion, typed: string | undefined) {
  if (typed?.trim()) await keepUnsent(db, { ...companion, unsent: null }, typed);
}

export async function dropUnsent(db: Queries, userId: string): Promise<void> {
  await db.companion.updateMany({ where: { userId, unsent: { not: null } }, data: { unsent: null } });
}
