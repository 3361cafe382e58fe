import type { ColumnDefinition, Database, RunResult, Statement } from "better-sqlite3";
import { isSealed, type Plain } from "./envelope";
import { type Insert, openConditions, readInsert, sealAssignments, tableWritten } from "./rewrite-sql";
import { type Field, KeysWanted, type Sealer } from "./sealer";
import { HAS_BEGUN } from "./state";
import { isPlain, keyNameOf, type SealedTable, sealedTables } from "./tables";

/** A compiled query that takes and gives plain values, whatever is stored. Rows are arrays. */
export interface PlainStatement {
  reader: boolean;
  columns: ColumnDefinition[];
  run(values: unknown[]): RunResult;
  all(values: unknown[]): unknown[][];
}

type KeyName = string | null | undefined;

/** Where a table's sealed columns are in a query's rows, and what it takes to open them. */
interface Reading {
  fields: { at: number; field: Field }[];
  identityAt: number[];
  /** The column whose value `findKey` takes. */
  anchorAt: number;
  findKey: Statement<[unknown], KeyName>;
}

const isEmpty = (value: unknown) => value === null || value === "";

/** Every query on the connection is compiled here, so that nothing above it sees a sealed value. */
export class SealedStatements {
  readonly tables: Map<string, SealedTable>;
  readonly #fields = new Map<string, Field>();
  readonly #prepare: Database["prepare"];
  readonly #helpers = new Map<string, Statement>();
  readonly #atomically: <Result>(work: () => Result) => Result;
  /** SQLite's functions cannot query, so what they need to know is looked up before each statement. */
  #hasBegun = false;

  constructor(
    private readonly connection: Database,
    private readonly sealer: Sealer,
  ) {
    this.#prepare = connection.prepare.bind(connection);
    this.#atomically = connection.transaction((work) => work()).immediate;
    this.tables = sealedTables(connection);
    for (const table of this.tables.values()) this.#guard(table);

    const options = { safeIntegers: true, varargs: true };
    connection.function("sealed", options, (...given) => this.#sealInSql(...(given as SqlArguments)));
    connection.function("opened", options, (...given) => {
      const [name, row, , keyName, stored] = given as SqlArguments;
      return isSealed(stored) ? sealer.open(this.#field(name), String(row), keyName, stored) : stored;
    });
  }

  #field = (name: string) => this.#fields.get(name) as Field;

  #helper<Value>(sql: string): Statement<unknown[], Value> {
    const helper = this.#helpers.get(sql) ?? this.#prepare(sql).pluck();
    this.#helpers.set(sql, helper);
    return helper as Statement<unknown[], Value>;
  }

  #guard({ name: table, columns }: SealedTable): void {
    const about = this.#prepare<[string, string], { type: string; notnull: bigint }>(
      'SELECT type, "notnull" FROM pragma_table_info(?) WHERE name = ?',
    );
    const refuse = `BEGIN SELECT RAISE(ABORT, 'A sealed column of ${table} was given plain text'); END`;
    for (const column of columns) {
      const { type, notnull } = about.get(table, column) ?? {};
      const blank = !notnull || type === "BLOB" ? null : type === "TEXT" ? "" : 0;
      this.#fields.set(`${table}.${column}`, { table, name: `${table}.${column}`, blank });
      this.connection.exec(`CREATE TEMP TRIGGER "plain_${table}_${column}" BEFORE UPDATE OF "${column}" ON "${table}"
        WHEN ${isPlain(`new."${column}"`)} AND ${HAS_BEGUN} ${refuse}`);
    }
    const anyPlain = columns.map((column) => isPlain(`new."${column}"`)).join(" OR ");
    this.connection.exec(
      `CREATE TEMP TRIGGER "plain_${table}" BEFORE INSERT ON "${table}" WHEN (${anyPlain}) AND ${HAS_BEGUN} ${refuse}`,
    );
  }

  #sealInSql(...[name, row, userId, keyName, value]: SqlArguments): Plain | null {
    if (keyName) return this.sealer.seal(this.#field(name), String(row), keyName, value);
    if (isEmpty(value) || !this.#hasBegun || !userId) return value;
    throw new KeysWanted([], userId);
  }

  /** Gives each row its id, since its values are bound to that, and seals them. */
  #sealRows(table: SealedTable, { rows, added }: Insert, given: unknown[]): unknown[] {
    const values = [...given];
    const isUser = table.name === "User";
    const lastId = `SELECT max(ifnull(max(rowid), 0), ifnull((SELECT seq FROM sqlite_sequence WHERE name = '${table.name}'), 0)) FROM "${table.name}"`;
    let id = added.length > 0 && !isUser ? BigInt(this.#helper<bigint>(lastId).get() ?? 0) : 0n;
    for (const at of added) values.splice(at, 0, isUser ? null : ++id);
    if (!this.#hasBegun) return values;

    const ownerOf = this.#helper<string | null>(`SELECT ${table.ownerOf("?")}`);
    for (const row of rows) {
      const valueIn = (column: string) => (values[row.get(column) ?? -1] ?? null) as Plain | null;
      const columns = table.columns.filter((column) => !isEmpty(valueIn(column)));
      // A row without an owner is about to break its foreign key.
      const userId = columns.length > 0 && ownerOf.get(valueIn(table.anchor));
      if (!userId) continue;
      const keyName = this.sealer.keyNameOf(userId) ?? this.sealer.giveKey(userId);
      if (isUser) values[row.get("keyId") as number] = keyName;
      const identity = table.identity.map(valueIn).join(" ");
      for (const column of columns) {
        const field = this.#field(`${table.name}.${column}`);
        values[row.get(column) as number] = this.sealer.seal(field, identity, keyName, valueIn(column));
      }
    }
    return values;
  }

  #readings(columns: ColumnDefinition[]): Reading[] {
    return [...this.tables.values()].flatMap(({ name, columns: sealed, identity, anchor, ownerOf }) => {
      const find = (wanted: string) =>
        columns.findIndex(({ table, column }) => table === name && column === wanted);
      const fields = columns.flatMap(({ table, column }, at) =>
        table === name && sealed.includes(column ?? "")
          ? { at, field: this.#field(`${name}.${column}`) }
          : [],
      );
      if (fields.length === 0) return [];
      const identityAt = identity.map(find);
      if (identityAt.includes(-1))
        throw new Error(`To read a sealed column of ${name}, select ${identity} too.`);
      const hasAnchor = find(anchor) >= 0;
      const anchorSql = hasAnchor ? "?" : `(SELECT "${anchor}" FROM "${name}" WHERE "${identity[0]}" = ?)`;
      const findKey = this.#helper<KeyName>(`SELECT ${keyNameOf(ownerOf(anchorSql))}`);
      return { fields, identityAt, anchorAt: hasAnchor ? find(anchor) : (identityAt[0] as number), findKey };
    });
  }

  #openRows(rows: unknown[][], readings: Reading[]): unknown[][] {
    const wanted = new Set<string>();
    for (const reading of readings) {
      const keyNames = new Map<unknown, KeyName>();
      const finished = new Map<Field, boolean>();
      for (const row of rows) {
        const identity = reading.identityAt.map((at) => row[at]).join(" ");
        const anchor = row[reading.anchorAt];
        try {
          for (const { at, field } of reading.fields) {
            const stored = row[at];
            if (isSealed(stored)) {
              if (!keyNames.has(anchor)) keyNames.set(anchor, reading.findKey.get(anchor));
              row[at] = this.sealer.open(field, identity, keyNames.get(anchor), stored);
            } else if (!isEmpty(stored)) {
              if (!finished.has(field)) finished.set(field, this.sealer.isFinished(field));
              if (finished.get(field)) row[at] = this.sealer.refuse(field, identity);
            }
          }
        } catch (error) {
          // Gathered, so that a list of many users' rows is read twice and not once for each.
          if (!(error instanceof KeysWanted)) throw error;
          for (const name of error.toLoad) wanted.add(name);
        }
      }
    }
    if (wanted.size > 0) throw new KeysWanted([...wanted]);
    return rows;
  }

  /** A user's first sealed value stops the statement, which runs again once the user has been given a key. */
  #write<Result>(execute: () => Result): Result {
    this.#hasBegun = this.sealer.hasBegun;
    for (;;) {
      try {
        return execute();
      } catch (error) {
        if (!(error instanceof KeysWanted) || !error.toMake) throw error;
        this.sealer.giveKey(error.toMake);
      }
    }
  }

  compile(given: string, { safeIntegers = true } = {}): PlainStatement {
    const table = tableWritten(given, this.tables);
    const sql = openConditions(table ? sealAssignments(given, table) : given, this.tables);
    const toAdd = table?.name === "User" ? "keyId" : table?.identity.join() === "id" ? "id" : undefined;
    const insert = table && readInsert(sql, toAdd);
    const statement = this.#prepare<unknown[], unknown[]>(insert?.sql ?? sql).safeIntegers(safeIntegers);
    const { reader } = statement;
    const columns = reader ? statement.raw().columns() : [];
    const readings = this.#readings(columns);

    const perform = <Result>(execute: (values: unknown[]) => Result) => {
      if (statement.readonly || (!table && readings.length === 0)) return execute;
      return (values: unknown[]) => {
        const write = () =>
          this.#write(() => execute(insert ? this.#sealRows(table, insert, values) : values));
        // A write that then stops for a key must leave nothing behind, since it will be run again.
        return this.connection.inTransaction ? write() : this.#atomically(write);
      };
    };
    return {
      reader,
      columns,
      run: perform((values) => statement.run(values)),
      all: perform((values) => this.#openRows(statement.all(values), readings)),
    };
  }
}

type SqlArguments = [
  field: string,
  row: string | bigint,
  userId: string | null,
  keyName: KeyName,
  value: Plain | null,
];
