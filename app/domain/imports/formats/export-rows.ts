// The rows of an export's data.json that may come in. Every other table and column is passed over.
import { JSONParser } from "@streamparser/json";
import { z } from "zod";
import { AlbumTheme, Channel } from "~/platform/database/generated/enums";
import { SCENES_PER_THEME } from "../../albums/scenes";
import { FACT_KINDS, type FactKind } from "../../memory/facts/kinds";
import { pacer } from "../pace";
import { MEGABYTE, tooLarge, unreadable } from "./text";

const LARGEST_ROW = 4 * MEGABYTE;

const time = z.iso.datetime().transform(Date.parse);
const flag = z.coerce.boolean().default(false);
const name = z.string().max(100);
const optional = <Type extends z.ZodType>(type: Type) =>
  type.nullish().transform((value) => value ?? undefined);

/** A column that a later release added is optional, so that every export opens. */
const ROWS = {
  Companion: z.looseObject({
    id: name,
    voiceId: name,
    ownSeed: z.int32().min(0),
    portraitId: optional(name),
    portraitState: name,
    factsThrough: optional(z.int()),
    howWeMet: optional(z.string()),
    weddingDate: optional(z.iso.date()),
    birthday: optional(z.string().regex(/^\d\d-\d\d$/)),
    world: optional(z.string()),
  }),
  Message: z.object({
    id: z.int(),
    sender: name,
    kind: name,
    channel: z.enum(Channel).catch("web"),
    status: name,
    content: z.string(),
    explicit: flag,
    forgotten: flag,
    referred: flag,
    edited: flag,
    versions: optional(z.int().min(1).max(1000)),
    createdAt: time,
  }),
  Fact: z.object({
    id: z.int(),
    messageId: optional(z.int()),
    basedOnId: optional(z.int()),
    thread: name,
    text: z.string().max(2000),
    kind: z.enum(Object.keys(FACT_KINDS) as FactKind[]).catch("note"),
    source: z.enum(["said", "kept", "kept-his", "added", "corrected"]).catch("added"),
    pinned: flag,
    happensOn: optional(time),
    toldAt: time,
  }),
  LifeDay: z.object({ day: optional(z.iso.date()), news: z.string().max(4000) }),
  Media: z.object({
    id: name,
    messageId: optional(z.int()),
    kind: name,
    type: name,
    seconds: optional(z.number().min(0)),
    createdAt: time,
  }),
  Album: z.object({ id: name, theme: z.enum(AlbumTheme), createdAt: time }),
  AlbumPicture: z.object({
    albumId: name,
    scene: z.int().min(0).lt(SCENES_PER_THEME),
    factId: optional(z.int()),
    mediaId: optional(name),
  }),
};

export type Table = keyof typeof ROWS;
export type Row<Name extends Table> = z.output<(typeof ROWS)[Name]>;
type TableRow = { [Name in Table]: { table: Name; row: Row<Name> } }[Table];

const damaged = (what: string) => unreadable(`That export is damaged: ${what}. Please download it again.`);

/** One row at a time, so that a long chat is never in memory. */
export async function* rowsOf(json: AsyncIterable<Uint8Array | string>): AsyncGenerator<TableRow> {
  const parser = new JSONParser({ paths: ["$.*.*"], keepStack: false, stringBufferSize: 64 * 1024 });
  const pace = pacer();
  const read: [string, unknown][] = [];
  let sinceLastRow = 0;
  parser.onValue = ({ value, stack }) => {
    sinceLastRow = 0;
    const table = String(stack[1]?.key);
    if (Object.hasOwn(ROWS, table)) read.push([table, value]);
  };
  for await (const chunk of json) {
    sinceLastRow += chunk.length;
    if (sinceLastRow > LARGEST_ROW)
      throw tooLarge("That export has an entry that unpacks too large: one can be 4 MB at most.");
    try {
      parser.write(chunk);
    } catch {
      throw damaged("its data.json is not whole JSON");
    }
    for (const [table, value] of read.splice(0)) {
      const { data: row, error } = ROWS[table as Table].safeParse(value);
      if (!row)
        throw damaged(`a row of ${table} has no valid “${String(error.issues[0]?.path[0] ?? "fields")}”`);
      yield { table, row } as TableRow;
    }
    await pace();
  }
  if (!parser.isEnded) throw damaged("its data.json is cut short");
}
