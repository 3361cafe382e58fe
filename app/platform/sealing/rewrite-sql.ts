// Prisma has no hook that knows a row's id before the row is written, so sealing reads the SQL that it sends.
// Only these few shapes are understood. A trigger refuses whatever else would write plain text.
import { keyNameOf, type SealedTable } from "./tables";

type Tables = Map<string, SealedTable>;

const TABLE = /(?:`main`\.)?[`"]?(\w+)[`"]?/.source;
const WRITE = new RegExp(`^\\s*(?:UPDATE|INSERT(?: OR \\w+)? INTO)\\s+${TABLE}`);
const INSERT = /^(\s*INSERT[^(]+)\(([^)]+)\)\s*VALUES\s*((?:\([^()]+\)\s*,?\s*)+)(.*)$/s;
const ASSIGNMENTS = /\bSET\s.*?(?=\sWHERE\s|\sRETURNING\s|$)/s;
const CONDITIONS = /\sWHERE\s.*?(?=\sRETURNING\s|$)/s;

export const tableWritten = (sql: string, tables: Tables) => tables.get(WRITE.exec(sql)?.[1] ?? "");

/** The first arguments of the SQL functions `sealed` and `opened`: the field, the row, its user and their key. */
export function whereabouts({ name, identity, anchor, ownerOf }: SealedTable, column: string): string {
  const row = identity.map((part) => `"${name}"."${part}"`).join(" || ' ' || ");
  const owner = ownerOf(`"${name}"."${anchor}"`);
  return `'${name}.${column}', ${row}, ${owner}, ${keyNameOf(owner)}`;
}

/** Seals what an UPDATE or an upsert assigns, for each row that it reaches. */
export function sealAssignments(sql: string, table: SealedTable): string {
  return sql.replace(ASSIGNMENTS, (assignments) =>
    assignments.replace(/[`"]?(\w+)[`"]?\s*=\s*(\?|NULL\b)/gi, (whole, column, value) =>
      table.columns.includes(column)
        ? `"${column}" = sealed(${whereabouts(table, column)}, ${value})`
        : whole,
    ),
  );
}

/** Makes Prisma's conditions compare what a value says, where they would otherwise never match. */
export function openConditions(sql: string, tables: Tables): string {
  return sql.replace(CONDITIONS, (conditions) =>
    conditions.replace(/`main`\.`(\w+)`\.`(\w+)`(?! IS )/g, (whole, name, column) => {
      const table = tables.get(name);
      return table?.columns.includes(column) ? `opened(${whereabouts(table, column)}, ${whole})` : whole;
    }),
  );
}

export interface Insert {
  sql: string;
  /** For each row, where each column's value is among the statement's values. */
  rows: Map<string, number>[];
  /** Where the values of the added column go, if one was added, in ascending order. */
  added: number[];
}

/** Reads an INSERT of plain rows, and adds `column` to it unless it has that already. */
export function readInsert(sql: string, column: string | undefined): Insert | undefined {
  const [, head, list, tuples, tail] = INSERT.exec(sql) ?? [];
  if (!list || !tuples) return undefined;
  const columns = list.replace(/[`"\s]/g, "").split(",");
  const adding = column !== undefined && !columns.includes(column);
  if (adding) columns.push(column);
  const values = adding ? tuples.replaceAll(")", ",?)") : tuples;
  let position = 0;
  const rows = Array.from(values.matchAll(/\(([^)]+)\)/g), ([, tuple = ""]) => {
    const bound = tuple
      .split(",")
      .flatMap((value, at) => (value.trim() === "?" ? (columns[at] as string) : []));
    return new Map(bound.map((name) => [name, position++]));
  });
  return {
    sql: `${head}(${columns.map((name) => `"${name}"`).join()}) VALUES ${values}${tail}`,
    rows,
    added: adding ? rows.map((row) => row.get(column) as number) : [],
  };
}
