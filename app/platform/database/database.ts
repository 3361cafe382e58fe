import { AsyncLocalStorage } from "node:async_hooks";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Database as Connection } from "better-sqlite3";
import { MINUTE } from "../clock";
import type { Keyring } from "../sealing/keyring";
import { Sealer } from "../sealing/sealer";
import { SealedStatements } from "../sealing/statements";
import type { SealedTable } from "../sealing/tables";
import { type Prisma, PrismaClient } from "./generated/client";
import { migrate } from "./migrate";
import type { ReadRows } from "./read-rows";
import { SerialAdapter } from "./serial-adapter";

/** The database, or a transaction on it. */
export type Queries = Omit<Prisma.TransactionClient, "$transaction"> & {
  $rows: ReadRows;
  /** Tells the database's `onAnnounce` that something has changed, once the change is committed. */
  $announce(topic: string): void;
  /** The key of the hashes that outlive an account. */
  $identityKey(): Promise<string>;
  /** The ids of the jobs that this process is running. */
  $startedJobs: Set<number>;
};
export type Database = Queries &
  Pick<PrismaClient, "$disconnect"> & {
    /** The work is undone and run again if it needs a key that is not in memory, so it must change nothing else. */
    $transaction<Result>(work: (tx: Queries) => Promise<Result>): Promise<Result>;
    /** The name of the user's key, which is made if they have never had one. Undefined until sealing has begun. */
    $keyFor(userId: string): Promise<string | undefined>;
    /** Keeps every query waiting until the work is done. */
    $alone<Result>(work: () => Promise<Result>): Promise<Result>;
    $reportDamage(place: string): void;
    $sealedTables: Map<string, SealedTable>;
  };

interface Options {
  /** Without it, sealed values can be neither read nor written. */
  keys?: Keyring;
  /** Told where a sealed value was found changed. */
  onDamage?(place: string): void;
  /** Throws to refuse a write. */
  beforeWrite?(): void;
  /** Called soon after anything inserts a job. */
  onNewJob?(): void;
  onAnnounce?(topic: string): void;
}

function configure(connection: Connection): void {
  connection.pragma("journal_mode = WAL");
  connection.pragma("synchronous = FULL");
  connection.pragma("secure_delete = ON");
}

const RAW_QUERIES = /^\$(query|execute)Raw/;

/** Gives each of the client's queries to `run`, which may repeat it. */
function repeatable(client: PrismaClient, run: Sealer["withKeys"]) {
  const wrap =
    (owner: object, query: (...given: unknown[]) => Promise<unknown>) =>
    (...given: unknown[]) =>
      run(() => query.apply(owner, given));
  const tables = new Map<string | symbol, object>();
  return (name: string | symbol): unknown => {
    const member = tables.get(name) ?? Reflect.get(client, name);
    if (RAW_QUERIES.test(String(name))) return wrap(client, member);
    if (tables.has(name) || !member?.findMany) return member;
    const table = new Proxy(member, {
      get: (target, method) =>
        typeof target[method] === "function" ? wrap(target, target[method]) : target[method],
    });
    tables.set(name, table);
    return table;
  };
}

/** Inside a transaction the root client would wait for that very transaction, freezing every query. */
function guardedClient(
  client: PrismaClient,
  adapter: SerialAdapter,
  { sealer, tables }: { sealer: Sealer; tables: Map<string, SealedTable> },
  { onAnnounce: announce = () => {}, onDamage = () => {} }: Options,
): Database {
  const scope = new AsyncLocalStorage<{ open: boolean }>();
  const $identityKey = async () => sealer.identityKey();
  const $startedJobs = new Set<number>();
  async function transaction(work: (tx: Queries) => Promise<unknown>) {
    const topics = new Set<string>();
    const result = await client.$transaction((tx) => {
      const current = { open: true };
      const own = {
        $identityKey,
        $startedJobs,
        $rows: adapter.rows.now,
        $announce: (topic: string) => topics.add(topic),
      };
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
  const withKeys: Sealer["withKeys"] = (work) => sealer.withKeys(work);
  async function inTurn<Result>(turn: Promise<() => void>, work: () => Result | Promise<Result>) {
    const endTurn = await turn;
    try {
      return await work();
    } finally {
      endTurn();
    }
  }
  const own = {
    $rows: (...query: Parameters<ReadRows>) => withKeys(() => adapter.rows.inTurn(...query)),
    $announce: announce,
    $startedJobs,
    $transaction: (work: (tx: Queries) => Promise<unknown>) => withKeys(() => transaction(work)),
    $identityKey: () => withKeys(() => inTurn(adapter.turns.toRead(), $identityKey)),
    $keyFor: (userId: string) => withKeys(() => inTurn(adapter.turns.toRead(), () => sealer.keyFor(userId))),
    $alone: <Result>(work: () => Promise<Result>) => inTurn(adapter.turns.toWrite(), work),
    $reportDamage: onDamage,
    $sealedTables: tables,
  };
  const member = repeatable(client, withKeys);
  return new Proxy(client, {
    get(_, name) {
      if (scope.getStore()?.open) throw new Error("Inside a transaction, use its own client.");
      return name in own ? Reflect.get(own, name) : member(name);
    },
  }) as unknown as Database;
}

/** Opens and migrates the database. */
export async function openDatabase(path: string, options: Options = {}): Promise<Database> {
  const { keys, onNewJob = () => {}, onDamage = () => {}, beforeWrite = () => {} } = options;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const outsideAnyTransaction = AsyncLocalStorage.snapshot();
  const soon = (work: () => void) => void outsideAnyTransaction(() => setImmediate(work));
  let sealing!: Parameters<typeof guardedClient>[2];
  const prepare = (connection: Connection) => {
    configure(connection);
    migrate(connection);
    connection.function("announce_job", () => soon(onNewJob));
    connection.exec("CREATE TEMP TRIGGER announce AFTER INSERT ON Job BEGIN SELECT announce_job(); END");
    const sealer = new Sealer(connection, keys, (place) => soon(() => onDamage(place)));
    const statements = new SealedStatements(connection, sealer);
    sealing = { sealer, tables: statements.tables };
    return statements;
  };
  const adapter = new SerialAdapter(path, prepare, beforeWrite);
  const client = new PrismaClient({ adapter, transactionOptions: { maxWait: MINUTE, timeout: MINUTE } });
  await client.$connect();
  return guardedClient(client, adapter, sealing, options);
}
