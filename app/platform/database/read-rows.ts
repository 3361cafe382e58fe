import type { SealedStatements } from "../sealing/statements";

/** Runs a fixed SELECT. Dates and booleans come back as Prisma gives them, so `SELECT *` is a whole model. */
export type ReadRows = <Row>(sql: string, ...values: (string | number | bigint)[]) => Promise<Row[]>;

const FROM_STORED: Record<string, (stored: unknown) => unknown> = {
  DATETIME: (stored) => new Date(stored as number),
  BOOLEAN: Boolean,
};

/** For the lookups that every page or message makes. Prisma spends several times as long on one as SQLite does. */
export function rowReader(statements: SealedStatements): ReadRows {
  const readers = new Map<string, (values: unknown[]) => unknown[]>();

  function compile(sql: string) {
    const statement = statements.compile(sql, { safeIntegers: false });
    const columns = statement.columns.map(({ name, type }) => ({ name, convert: FROM_STORED[type ?? ""] }));
    return (values: unknown[]) =>
      statement.all(values).map((stored) => {
        const row: Record<string, unknown> = {};
        columns.forEach(({ name, convert }, at) => {
          row[name] = convert && stored[at] !== null ? convert(stored[at]) : stored[at];
        });
        return row;
      });
  }

  return async <Row>(sql: string, ...values: unknown[]) => {
    const read = readers.get(sql) ?? compile(sql);
    readers.set(sql, read);
    return read(values) as Row[];
  };
}
