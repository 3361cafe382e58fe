import type { Context } from "../../context";
import { addDays, daysBetween, mondayOf, utcDay } from "../../days";
import type { TallyName } from "../../tally";
import type { Sheet, View } from "./figures";

const SHOWN = { day: { count: 30, days: 1, title: "Day" }, week: { count: 13, days: 7, title: "Week of" } };

/** The view that an address asks for. Whatever makes no sense gets the default. */
export function viewOf({ clock }: Context, query: URLSearchParams): View {
  const today = utcDay(clock.now());
  const until = query.get("until") ?? "";
  const isDay = /^2\d{3}-\d\d-\d\d$/.test(until) && !Number.isNaN(Date.parse(until));
  const screen = query.get("screen") ?? "";
  return {
    by: query.get("by") === "week" ? "week" : "day",
    until: isDay && until < today ? utcDay(new Date(until)) : today,
    screen: /^[1-9]\d{0,4}$/.test(screen) ? Number(screen) : 1,
  };
}

/** The days or weeks of a view, each named by its first day, newest first. */
export function periodsOf({ clock }: Context, { by, until }: View) {
  const { count, days, title } = SHOWN[by];
  const today = utcDay(clock.now());
  const newest = by === "week" ? mondayOf(until) : until;
  const starts = Array.from({ length: count }, (_, back) => addDays(newest, -back * days));
  const from = addDays(newest, -(count - 1) * days);
  const to = addDays(newest, Math.min(days - 1, daysBetween(newest, today)));
  const span: Sheet["span"] = {
    title: `${from} to ${to}`,
    earlier: addDays(from, -1),
    later: to < today ? addDays(to, count * days) : undefined,
    byPeriod: true,
  };
  return { by, days, starts, from, to, today, span, column: [title, "text"] as [string, "text"] };
}

export type Periods = ReturnType<typeof periodsOf>;

interface Counted {
  start: string;
  label: string;
  detail: string;
  amount: number;
}

/** Reads the named counts of these periods. */
export async function readTallies<Name extends TallyName>({ db }: Context, periods: Periods, names: Name[]) {
  const counted = new Map<Name, Counted[]>();
  // One short query a name, so that other people's queries get their turn in between.
  for (const name of names) {
    const rows = await db.$rows<Counted>(
      `SELECT iif(?, date(day, '-6 days', 'weekday 1'), day) AS start, label, detail, sum(amount) AS amount
        FROM Tally WHERE name = ? AND day BETWEEN ? AND ? GROUP BY 1, 2, 3`,
      Number(periods.by === "week"),
      name,
      periods.from,
      periods.to,
    );
    counted.set(name, rows);
  }
  const rowsOf = (name: Name) => counted.get(name) ?? [];
  return {
    rowsOf,
    /** The total of a count, or of the part of it that is asked for. */
    of(name: Name, { start, label, detail }: Partial<Omit<Counted, "amount">> = {}): number {
      let total = 0;
      for (const row of rowsOf(name)) {
        const wanted =
          (start ?? row.start) === row.start &&
          (label ?? row.label) === row.label &&
          (detail ?? row.detail) === row.detail;
        if (wanted) total += row.amount;
      }
      return total;
    },
  };
}

export const hasBegun = ({ days, today }: Periods, start: string, later: number) =>
  daysBetween(start, today) >= later * days;

/** What the figures of an installation that is older than its counts leave out, where they reach that far back. */
export async function caveatFor({ db }: Context, { from }: Periods, missing: string) {
  const upgraded = await db.tally.findFirst({ where: { name: "upgraded", day: { gte: from } } });
  return upgraded ? `Counting began on ${upgraded.day}. ${missing}` : undefined;
}
