import { AsyncLocalStorage } from "node:async_hooks";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Database as Connection } from "better-sqlite3";
import { MINUTE } from "../clock";
import { type Prisma, PrismaClient } from "./generated/client";
import { migrate } from "./migrate";
import type { ReadRows } from "./read-rows";
import { SerialAdapter } from "./serial-adapter";

/** The database, or a transaction on it. */
export type Queries = Omit<Prisma.TransactionClient, "$transaction"> & {
  $rows: ReadRows;
  /** Tells the database's `onAnnounce` that something has changed, once the change is committed. */
  $announce(topic: string): void;
};
export type Database = Queries &
  Pick<PrismaClient, "$disconnect"> & {
    $transaction<Result>(work: (tx: Queries) => Promise<Result>): Promise<Result>;
  };

interface Hooks {
  /** Called soon after anything inserts a job. */
  onNewJob?(): void;
  onAnnounce?(topic: string): void;
}

function configure(connection: Connection): void {
  connection.pragma("journal_mode = WAL");
  connection.pragma("synchronous = FULL");
  connection.pragma("secure_delete = ON");
}

/** Inside a transaction the root client would wait for that very transaction, freezing every query. */
function guardedClient(
  client: PrismaClient,
  adapter: SerialAdapter,
  announce: Queries["$announce"],
): Database {
  const scope = new AsyncLocalStorage<{ open: boolean }>();
  async function transaction(work: (tx: Queries) => Promise<unknown>) {
    const topics = new Set<string>();
    const result = await client.$transaction((tx) => {
      const current = { open: true };
      const own = { $rows: adapter.rows.now, $announce: (topic: string) => topics.add(topic) };
      const queries = new Proxy(tx, { get: (target, name) => Reflect.get(name in own ? own : target, name) });
      return scope
        .run(current, async () => await work(queries as unknown as Queries))
        .finally(() => {
          current.open = false;
        });
    });
    for (const topic of topics) announce(topic);
    return result;
  }
  const own = { $rows: adapter.rows.inTurn, $announce: announce, $transaction: transaction };
  return new Proxy(client, {
    get(target, name) {
      if (scope.getStore()?.open) throw new Error("Inside a transaction, use its own client.");
      return Reflect.get(name in own ? own : target, name);
    },
  }) as unknown as Database;
}

/** Opens and migrates the database. */
export async function openDatabase(
  path: string,
  { onNewJob = () => {}, onAnnounce = () => {} }: Hooks = {},
): Promise<Database> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const outsideAnyTransaction = AsyncLocalStorage.snapshot();
  const adapter = new SerialAdapter(path, (connection) => {
    configure(connection);
    migrate(connection);
    connection.function("announce_job", () => void outsideAnyTransaction(() => setImmediate(onNewJob)));
    connection.exec("CREATE TEMP TRIGGER announce AFTER INSERT ON Job BEGIN SELECT announce_job(); END");
  });
  const client = new PrismaClient({ adapter, transactionOptions: { maxWait: MINUTE, timeout: MINUTE } });
  await client.$connect();
  return guardedClient(client, adapter, onAnnounce);
}
