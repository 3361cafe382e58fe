import type { Database } from "better-sqlite3";
import type { PlainStatement, SealedStatements } from "../sealing/statements";

const MOST_STATEMENTS = 500;
const REUSABLE = /^\s*(SELECT|INSERT|UPDATE|DELETE|WITH)\b/i;

/** The adapter calls `prepare(sql).bind(values)`, which would tie the statement to those values for good. */
function rebindable(statement: PlainStatement) {
  const { reader, columns } = statement;
  return {
    bind: (values: unknown[]) => ({
      reader,
      columns: () => columns,
      run: () => statement.run(values),
      raw: () => ({ all: () => statement.all(values) }),
    }),
  };
}

/** Prisma's adapter compiles each query afresh, and the result holds native memory until it is collected. */
export function reuseStatements(connection: Database, sealed: SealedStatements): void {
  const compile = connection.prepare.bind(connection);
  const statements = new Map<string, ReturnType<typeof rebindable>>();

  function reusable(sql: string) {
    // Lists of ids make endless variants of a query.
    if (statements.size >= MOST_STATEMENTS) statements.clear();
    const statement = statements.get(sql) ?? rebindable(sealed.compile(sql));
    statements.set(sql, statement);
    return statement;
  }

  Object.assign(connection, {
    prepare: (sql: string) => (REUSABLE.test(sql) ? reusable(sql) : compile(sql)),
  });
}
