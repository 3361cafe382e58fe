import type { Database } from "~/platform/database/database";
import { readMessages } from "../messages/store/read";
import { type PersonalTable, personalTables } from "./tables";

// Short reads: a long one would keep an erasure from emptying the database's log.
const ROWS_PER_READ = 1000;

type Row = Record<string, unknown> & { position: bigint };

async function* rowsOf(db: Database, userId: string, table: string, { rows, hidden = [] }: PersonalTable) {
  const sql = `SELECT rowid + 0 AS position, * FROM "${table}" WHERE ${rows} AND rowid > ? ORDER BY rowid LIMIT ?`;
  for (let after = 0n; ; ) {
    const page = await db.$queryRawUnsafe<Row[]>(sql, userId, after, ROWS_PER_READ);
    for (const { position, ...row } of page) {
      after = position;
      yield Object.fromEntries(Object.entries(row).filter(([column]) => !hidden.includes(column)));
    }
    if (page.length < ROWS_PER_READ) return;
  }
}

async function* messagesOf(db: Database, userId: string) {
  const companion = await db.companion.findUnique({ where: { userId } });
  for (let after: number | undefined = 0; companion && after !== undefined; ) {
    const page = await readMessages(db, companion.id, { after, limit: ROWS_PER_READ });
    yield* page;
    after = page.at(-1)?.id;
  }
}

function portable(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  return value instanceof Uint8Array ? Buffer.from(value).toString("base64") : value;
}

/** One JSON object, with a list of the user's rows for each table. Binary columns are in base64. */
export async function* dataAsJson(db: Database, userId: string, now: Date): AsyncGenerator<string> {
  yield `{\n"exportedAt": "${now.toISOString()}"`;
  for (const [table, about] of personalTables()) {
    yield `,\n"${table}": [`;
    let separator = "\n";
    for await (const row of table === "Message" ? messagesOf(db, userId) : rowsOf(db, userId, table, about)) {
      yield separator + JSON.stringify(row, portable);
      separator = ",\n";
    }
    yield "]";
  }
  yield "\n}\n";
}
