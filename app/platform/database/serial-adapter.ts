import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { Database } from "better-sqlite3";
import type { SealedStatements } from "../sealing/statements";
import { type ReadRows, rowReader } from "./read-rows";
import { reuseStatements } from "./reuse-statements";
import { connectionTurns } from "./turns";

/**
 * Prisma's adapter runs everything on one connection, so a plain write joins whichever transaction is
 * open and is rolled back with it. Here every query and transaction waits for its turn.
 */
export class SerialAdapter extends PrismaBetterSqlite3 {
  /** Set once connected. `now` is only for the transaction whose turn it is. */
  rows!: { now: ReadRows; inTurn: ReadRows };
  readonly turns = connectionTurns();

  constructor(
    path: string,
    private readonly prepare: (connection: Database) => SealedStatements,
    /** Throws to refuse a write. */
    private readonly beforeWrite: () => void,
  ) {
    super({ url: `file:${path}` }, { timestampFormat: "unixepoch-ms" });
  }

  override async connect() {
    const adapter = await super.connect();
    const connection = (adapter as unknown as { client: Database }).client;
    const statements = this.prepare(connection);
    const readRows = rowReader(statements);
    reuseStatements(connection, statements);
    const { turns, beforeWrite } = this;
    const toWrite = () => {
      beforeWrite();
      return turns.toWrite();
    };

    function inTurn<Query extends unknown[], Result>(
      run: (...query: Query) => Promise<Result>,
      writes: NoInfer<(...query: Query) => boolean>,
    ) {
      return async (...query: Query) => {
        const endTurn = await (writes(...query) ? toWrite() : turns.toRead());
        return run(...query).finally(endTurn);
      };
    }
    this.rows = { now: readRows, inTurn: inTurn(readRows, () => false) as ReadRows };
    adapter.queryRaw = inTurn(adapter.queryRaw.bind(adapter), ({ sql }) => !/^\s*SELECT/i.test(sql));
    adapter.executeRaw = inTurn(adapter.executeRaw.bind(adapter), () => true);

    const start = adapter.startTransaction.bind(adapter);
    adapter.startTransaction = async (isolation) => {
      const endTurn = await toWrite();
      const transaction = await start(isolation).catch((error) => {
        endTurn();
        throw error;
      });
      const release = transaction.rollback.bind(transaction);
      // Prisma has sent COMMIT or ROLLBACK by now. A failed COMMIT leaves the transaction open.
      const end = async () => {
        try {
          if (connection.inTransaction) connection.exec("ROLLBACK");
        } finally {
          await release().finally(endTurn);
        }
      };
      try {
        // A deferred transaction fails at its first write if another process wrote meanwhile.
        connection.exec("ROLLBACK; BEGIN IMMEDIATE");
      } catch (error) {
        await end();
        throw error;
      }
      return Object.assign(transaction, { commit: end, rollback: end });
    };
    return adapter;
  }
}
