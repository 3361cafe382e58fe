import type { User } from "../../accounts/user";
import type { Context } from "../../context";
import { businessSheet } from "./business";
import { careSheet } from "./care";
import { asCsv } from "./csv";
import { leavingSheet } from "./leaving";
import { recordOwnAction } from "./operators";
import { viewOf } from "./periods";
import { qualitySheet } from "./quality";
import { recordSheet } from "./record";

const SHEETS = {
  business: businessSheet,
  quality: qualitySheet,
  leaving: leavingSheet,
  care: careSheet,
  record: recordSheet,
};

export type SheetName = keyof typeof SHEETS;

export async function readSheet(ctx: Context, name: SheetName, query: URLSearchParams) {
  const view = viewOf(ctx, query);
  return { name, view, ...(await SHEETS[name](ctx, view)) };
}

export type ShownSheet = Awaited<ReturnType<typeof readSheet>>;

/** One table of a sheet, whole, as a file. Undefined if there is no such table. */
export async function downloadTable(ctx: Context, operator: User, query: URLSearchParams) {
  const read = Object.entries(SHEETS).find(([name]) => name === query.get("sheet"))?.[1];
  const { by, until } = viewOf(ctx, query);
  const table = (await read?.(ctx, { by, until }))?.tables.find(({ id }) => id === query.get("table"));
  if (!table) return undefined;
  const name = `${table.id}-${until}.csv`;
  await recordOwnAction(ctx, operator, `download ${name}`);
  return { name, csv: asCsv(table) };
}
