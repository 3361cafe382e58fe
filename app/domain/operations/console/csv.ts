import { stringify } from "csv-stringify/sync";
import type { Cell, Figures, Unit } from "./figures";

const SUFFIXES: Partial<Record<Unit, string>> = { dollars: " ($)", percent: " (%)", seconds: " (s)" };

const rounded = (cell: Cell) => (typeof cell === "number" ? Number(cell.toFixed(6)) : cell);

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. A negative number stays a number. */
export function asCsv({ columns, rows }: Figures): string {
  const header = columns.map(([title, unit]) => title + (SUFFIXES[unit] ?? ""));
  return stringify([header, ...rows.map((row) => row.map(rounded))], {
    // Without it, Excel does not read the file as UTF-8.
    bom: true,
    record_delimiter: "windows",
    cast: { string: (value) => ({ value, quoted: true, escape_formulas: true }) },
  });
}
