import type { Database } from "better-sqlite3";
import { SEALED } from "./columns";
import { MARK } from "./envelope";

/** What sealing needs to know of a table that has sealed columns. */
export interface SealedTable {
  name: string;
  columns: string[];
  /** The columns that tell one row from another. A sealed value is bound to them. */
  identity: string[];
  /** The column that leads to the row's user. */
  anchor: string;
  /** SQL for that user's id, given SQL for the anchor's value. */
  ownerOf(anchor: string): string;
}

/** An index row's id can be too large for a number. */
const IDENTITIES: Record<string, string[]> = { MemoryTurn: ["messageId"] };

/** Follows required foreign keys to the user, by the shortest way. */
function wayToUser(connection: Database, table: string): Pick<SealedTable, "anchor" | "ownerOf"> {
  if (table === "User") return { anchor: "id", ownerOf: (id) => id };
  const link = connection
    .prepare<[string, string], { table: string; from: string; to: string }>(
      `SELECT link."table", "from", "to" FROM pragma_foreign_key_list(?) AS link
       JOIN pragma_table_info(?) ON name = "from" AND "notnull"
       ORDER BY link."table" = 'User' DESC, link."table" = 'Companion' DESC`,
    )
    .get(table, table);
  if (!link) throw new Error(`${table} has sealed columns, so it needs a required key that leads to a user.`);
  if (link.table === "User") return { anchor: link.from, ownerOf: (userId) => userId };
  const parent = wayToUser(connection, link.table);
  const alias = `of${table}`;
  return {
    anchor: link.from,
    ownerOf: (anchor) =>
      parent.ownerOf(
        `(SELECT ${alias}."${parent.anchor}" FROM "${link.table}" AS ${alias} WHERE ${alias}."${link.to}" = ${anchor})`,
      ),
  };
}

export function sealedTables(connection: Database): Map<string, SealedTable> {
  const primaryKey = connection.prepare<[string], string>(
    "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk",
  );
  return new Map(
    Object.entries(SEALED).map(([name, columns]) => {
      const identity = IDENTITIES[name] ?? primaryKey.pluck().all(name);
      return [name, { name, columns, identity, ...wayToUser(connection, name) }];
    }),
  );
}

export const keyNameOf = (userId: string) =>
  `(SELECT owner.keyId FROM User AS owner WHERE owner.id = ${userId})`;

/** SQL that is true of a value that could be sealed and is not. Null and empty text are never sealed. */
export const isPlain = (value: string) =>
  `(${value} != '' AND substr(${value}, 1, 4) IS NOT x'${MARK.toString("hex")}')`;
