import type { Database } from "~/platform/database/database";
import { readMessages } from "../messages/store/read";
import { type PersonalTable, personalTables } from "./tables";

// Short reads: a long one would hold up other people's pages, and keep an erasure from emptying the database's log.
const ROWS_PER_READ = 500;

type Row = Record<string, unknown>;

/** Rows that match `condition`, which has one parameter, in pages. A position can be too large for a number. */
async function* pagesOf(db: Database, table: string, condition: string, value: string | bigint, after = 0n) {
  const sql = `SELECT CAST(rowid AS TEXT) AS position, * FROM "${table}"
    WHERE ${condition} AND rowid > ? ORDER BY rowid LIMIT ${ROWS_PER_READ}`;
  for (let last = after; ; ) {
    const page = await db.$rows<Row & { position: string }>(sql, value, last);
    yield page;
    if (page.length < ROWS_PER_READ) return;
    last = BigInt(page.at(-1)?.position ?? 0);
  }
}

async function* messagesOf(db: Database, userId: string): AsyncGenerator<Row[]> {
  const companion = await db.companion.findUnique({ where: { userId } });
  for (let after: number | undefined = 0; companion && after !== undefined; ) {
    const page = await readMessages(db, companion.id, { after, limit: ROWS_PER_READ });
    yield page;
    after = page.at(-1)?.id;
  }
}

/** By their range of ids, since the table's own condition would read everyone's. */
async function* turnsOf(db: Database, userId: string): AsyncGenerator<Row[]> {
  const index = await db.memoryIndex.findFirst({ where: { companion: { userId } } });
  if (index) yield* pagesOf(db, "MemoryTurn", "id < ?", BigInt(index.id + 1) << 32n, BigInt(index.id) << 32n);
}

function rowsOf(db: Database, userId: string, table: string, { rows }: PersonalTable): AsyncIterable<Row[]> {
  if (table === "Message") return messagesOf(db, userId);
  return table === "MemoryTurn" ? turnsOf(db, userId) : pagesOf(db, table, rows, userId);
}

function asJson(row: Row, hidden: string[]): string {
  const shown: Row = {};
  for (const column in row) {
    const value = row[column];
    if (!hidden.includes(column)) shown[column] = Buffer.isBuffer(value) ? value.toString("base64") : value;
  }
  return JSON.stringify(shown);
}

/** One JSON object, with a list of the user's rows for each table. Binary columns are in base64. */
export async function* dataAsJson(db: Database, userId: string, now: Date): AsyncGenerator<string> {
  yield `{\n"exportedAt": "${now.toISOString()}"`;
  for (const [table, about] of personalTables()) {
    const hidden = ["position", ...(about.hidden ?? [])];
    yield `,\n"${table}": [`;
    let separator = "\n";
    // A page at a time: every piece is a round trip to the thread that compresses.
    for await (const page of rowsOf(db, userId, table, about)) {
      if (page.length > 0) yield separator + page.map((row) => asJson(row, hidden)).join(",\n");
      separator = ",\n";
    }
    yield "]";
  }
  yield "\n}\n";
}
