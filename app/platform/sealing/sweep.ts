import type { Queries } from "../database/database";
import { whereabouts } from "./rewrite-sql";
import { finished } from "./state";
import { isPlain, type SealedTable } from "./tables";

/** A few milliseconds of work. */
const ROWS_A_BATCH = 250;

/** Values of the column that names a row. The first is left out, and the second is not. */
export type Stretch = [after: string | number, through: string | number];

export async function isFinished(db: Queries, what: string): Promise<boolean> {
  return (await db.$rows("SELECT 1 FROM Secret WHERE name = ?", finished(what))).length > 0;
}

export async function markFinished(tx: Queries, what: string): Promise<void> {
  await tx.$executeRaw`INSERT OR IGNORE INTO Secret (name, value) VALUES (${finished(what)}, '')`;
}

/** A place in some work that a kill must not lose. Kept as JSON. */
export function bookmark(what: string) {
  const where = { name: `sealing:${what}` };
  return {
    read: async (db: Queries): Promise<string | number | undefined> => {
      const row = await db.secret.findUnique({ where });
      return row ? JSON.parse(row.value) : undefined;
    },
    move: (db: Queries, to: string | number) => {
      const value = JSON.stringify(to);
      return db.secret.upsert({ where, create: { ...where, value }, update: { value } });
    },
    drop: (db: Queries) => db.secret.deleteMany({ where }),
  };
}

/** Seals the table's next rows, and says whether there may be more. Call it in a transaction. */
export async function sealBatch(
  tx: Queries,
  table: SealedTable,
  beforeSealing: (stretch: Stretch) => Promise<unknown> | undefined,
  rows = ROWS_A_BATCH,
): Promise<boolean> {
  const { name, identity } = table;
  const columns: string[] = [];
  for (const column of table.columns) if (!(await isFinished(tx, `${name}.${column}`))) columns.push(column);
  if (columns.length === 0) return false;

  // A later release may add a column half-way, and that one must start from the top.
  const place = bookmark(`${name} ${columns}`);
  const after = (await place.read(tx)) ?? -1;
  const id = `"${identity[0]}"`;
  const [{ through } = { through: null }] = await tx.$rows<{ through: string | number | null }>(
    `SELECT max(${id}) AS through FROM (SELECT ${id} FROM "${name}" WHERE ${id} > ? ORDER BY ${id} LIMIT ${rows})`,
    after,
  );
  if (through === null) {
    await place.drop(tx);
    for (const column of columns) await markFinished(tx, `${name}.${column}`);
    return false;
  }

  await beforeSealing([after, through]);
  const plain = (column: string) => isPlain(`"${column}"`);
  const changes = columns.map(
    (column) =>
      `"${column}" = iif(${plain(column)}, sealed(${whereabouts(table, column)}, "${column}"), "${column}")`,
  );
  await tx.$executeRawUnsafe(
    `UPDATE "${name}" SET ${changes} WHERE ${id} > ? AND ${id} <= ? AND (${columns.map(plain).join(" OR ")})`,
    after,
    through,
  );
  await place.move(tx, through);
  return true;
}
