// One shape for every table in the console. The page, its chart and the CSV file are all drawn from it.

/** A `percent` runs from 0 to 100. `words` are a user's own. An `account` is an id, which links to support. */
export type Unit = "text" | "words" | "account" | "count" | "dollars" | "percent" | "seconds";

/** Null where there is no figure, such as a share of nothing. */
export type Cell = string | number | null;

export interface Chart {
  /** Upright bars over time, a group of level bars for each row, or a level bar for each total. A funnel adds shares of the first. */
  shape: "over time" | "by row" | "of totals" | "funnel";
  /** The columns to draw, by position. */
  columns: number[];
}

export interface Figures {
  id: string;
  title: string;
  about: string;
  columns: [title: string, unit: Unit][];
  /** Newest first, where they have an order in time. */
  rows: Cell[][];
  total?: Cell[];
  chart?: Chart;
  /** `shaded` tints each share by its size. A `list` shows each row as an entry, with its words in full. */
  look?: "shaded" | "list";
}

/** What a page is asked for. */
export interface View {
  by: "day" | "week";
  /** The last day shown. */
  until: string;
  /** Which screenful of a long list, from 1. A download has none, and gets them all. */
  screen?: number;
}

export interface Sheet {
  /** What the figures cover, and the `until` that shows what came before and after. */
  span?: { title: string; earlier: string; later?: string; byPeriod: boolean };
  headlines?: { title: string; value: Cell; unit: Unit; note?: string }[];
  tables: Figures[];
  /** Whether a list goes on to another screenful. */
  more?: boolean;
  caveat?: string;
}

export const sum = (values: Cell[]) => values.reduce<number>((total, value) => total + Number(value), 0);

export const share = (part: number, whole: number) => (whole > 0 ? (100 * part) / whole : null);

/** Adds a last row that sums every column but the first. */
export function totalled(figures: Figures): Figures {
  const sums = figures.columns.slice(1).map((_, at) => sum(figures.rows.map((row) => row[at + 1] ?? 0)));
  return { ...figures, total: ["All", ...sums] };
}

const SCREENFUL = 50;

/** The rows to ask the database for: one more than is shown, which tells whether there are more. */
export function screenful({ screen }: View): { skip?: number; take?: number } {
  return screen ? { skip: (screen - 1) * SCREENFUL, take: SCREENFUL + 1 } : {};
}

export function shownOf<Row>(rows: Row[], { screen }: View) {
  const shown = screen ? rows.slice(0, SCREENFUL) : rows;
  return { shown, more: shown.length < rows.length };
}
