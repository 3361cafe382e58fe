import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COLUMNS } from "~/platform/sealing/columns";

const SCHEMA = readdirSync("prisma/schema")
  .map((file) => readFileSync(`prisma/schema/${file}`, "utf8"))
  .join("\n");

function unclassified(schema: string): string[] {
  return [...schema.matchAll(/^model (\w+) \{(.*?)^\}/gms)].flatMap(([, table, body]) =>
    [...body.matchAll(/^\s*(\w+)\s+(?:String|Bytes|Json)\b/gm)]
      .filter(([, column]) => !/^id$|Id$/.test(column) && !COLUMNS[table]?.[column])
      .map(([, column]) => `${table}.${column}`),
  );
}

test("every column of text or bytes is classified in app/platform/sealing/columns.ts", () => {
  expect(unclassified(SCHEMA)).toEqual([]);
});

test("a new column would be noticed, in an old table or a new one", () => {
  const grown = `${SCHEMA.replace("model Companion {", "model Companion {\n  diary String?")}
model Letter {
  id   String @id
  body Bytes
}`;
  expect(unclassified(grown)).toEqual(["Companion.diary", "Letter.body"]);
});
