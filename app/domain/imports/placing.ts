import type { Queries } from "~/platform/database/database";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { type Brought, broughtBy, type Import, type ImportPart } from "./parts";
import type { Summary } from "./view";

/** One step of an import that is running. */
export interface Placing {
  couple: Couple;
  row: Import;
  summary: Summary;
  part: ImportPart;
}

interface Placed {
  brought: Brought[];
  /** What the part still holds. */
  left?: unknown[];
}

/** Stores a step and its record together, so that a restart neither loses nor repeats it. */
export function commitStep(
  { db }: Context,
  { row, summary, part }: Placing,
  place: (tx: Queries) => Promise<Placed>,
): Promise<boolean> {
  return db.$transaction(async (tx) => {
    // It may have been undone meanwhile, or the chat cleared.
    if (!(await tx.import.count({ where: { id: row.id, state: "running" } }))) return false;
    const { brought, left = [] } = await place(tx);
    await tx.importPart.updateMany({
      where: { id: part.id },
      data: {
        state: left.length > 0 ? "waiting" : "placed",
        items: JSON.stringify(left),
        brought: JSON.stringify([...broughtBy(part), ...brought]),
      },
    });
    await tx.import.updateMany({
      where: { id: row.id },
      data: { summary: JSON.stringify(summary), expiresAt: null },
    });
    return true;
  });
}
