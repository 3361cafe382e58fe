import type { Context } from "../../context";
import { WAIT_SECONDS } from "../../replies/counts";
import { type Cell, type Figures, type Sheet, share, sum, type View } from "./figures";
import { caveatFor, type Periods, periodsOf, readTallies } from "./periods";
import { reportFigures } from "./reports";

const WAITS = [...WAIT_SECONDS.map((seconds) => `reply.within.${seconds}` as const), "reply.slower" as const];
const OUTCOMES = [
  "reply.sent",
  "reply.failed",
  "reply.regenerated",
  "reply.up",
  "reply.down",
  "reply.reported",
] as const;
const MARRIAGES = ["marriage.begun", "marriage.paid", "marriage.ended"] as const;
const UNKNOWN = "Unknown";

const readCounts = (ctx: Context, periods: Periods) =>
  readTallies(ctx, periods, [...OUTCOMES, ...WAITS, "reply.waitedMs", ...MARRIAGES]);

type Counts = Awaited<ReturnType<typeof readCounts>>;
type Part = Parameters<Counts["of"]>[1];

const OUTCOME_COLUMNS: Figures["columns"] = [
  ["Replies", "count"],
  ["Rated good", "count"],
  ["Rated bad", "count"],
  ["Good, of rated", "percent"],
  ["Regenerated", "percent"],
  ["Failed", "percent"],
  ["Reported", "count"],
];

function outcomes(counts: Counts, part?: Part): Cell[] {
  const [sent = 0, failed = 0, regenerated = 0, good = 0, bad = 0, reported = 0] = OUTCOMES.map((name) =>
    counts.of(name, part),
  );
  return [
    sent,
    good,
    bad,
    share(good, good + bad),
    share(regenerated, sent),
    share(failed, sent + failed),
    reported,
  ];
}

function waits(counts: Counts, part?: Part): Cell[] {
  const bands = WAITS.map((name) => counts.of(name, part));
  const timed = sum(bands);
  return [
    timed ? counts.of("reply.waitedMs", part) / timed / 1000 : null,
    ...WAIT_SECONDS.map((_, at) => share(sum(bands.slice(0, at + 1)), timed)),
  ];
}

/** Each model and prompt version that wrote in these periods, or whose replies were rated. */
function writersOf(counts: Counts) {
  const rows = OUTCOMES.flatMap((name) => counts.rowsOf(name)).filter(({ amount }) => amount);
  const writers = new Map(
    rows.map(({ label, detail }) => [label ? `${label}, prompt ${detail}` : UNKNOWN, { label, detail }]),
  );
  return [...writers].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
}

async function marriageFigures({ db, services, settings }: Context, counts: Counts): Promise<Figures> {
  const { chat, secondChat } = services;
  const second = secondChat ? (settings.SECOND_CHAT_SHARE ?? 0) : 0;
  const offered = new Map([[chat.name, 100 - second]]);
  if (secondChat) offered.set(secondChat.name, second);
  const counted = MARRIAGES.flatMap((name) => counts.rowsOf(name).map(({ label }) => label));
  const rows: Cell[][] = [];
  for (const label of new Set([...offered.keys(), ...counted])) {
    const husbands = await db.companion.count({ where: { chatModel: label || null } });
    const marriages = MARRIAGES.map((name) => counts.of(name, { label }));
    rows.push([label || UNKNOWN, offered.get(label) ?? null, husbands, ...marriages]);
  }
  return {
    id: "marriages",
    title: "Marriages, by model",
    about: "The share of new marriages and the husbands are as of now. The rest happened in the time shown.",
    columns: [
      ["Model", "text"],
      ["Share of new", "percent"],
      ["Husbands", "count"],
      ["Begun", "count"],
      ["First payments", "count"],
      ["Ended", "count"],
    ],
    rows,
    chart: { shape: "by row", columns: [3, 4] },
  };
}

export async function qualitySheet(ctx: Context, view: View): Promise<Sheet> {
  const periods = periodsOf(ctx, view);
  const counts = await readCounts(ctx, periods);
  const writers = writersOf(counts);
  const reports = await reportFigures(ctx, periods, view);
  const total = outcomes(counts);
  const [replies = 0, , , good = null, , failed = null] = total;
  return {
    span: periods.span,
    headlines: [
      { title: "Replies", value: replies, unit: "count" },
      { title: "Good, of rated", value: good, unit: "percent" },
      { title: "Failed", value: failed, unit: "percent" },
      { title: "Mean wait", value: waits(counts)[0] ?? null, unit: "seconds" },
    ],
    tables: [
      {
        id: "replies",
        title: "Replies, by model and prompt",
        about:
          "A rating or a regeneration counts on the day of its reply. Failed replies include those that were withheld.",
        columns: [["Model", "text"], ...OUTCOME_COLUMNS],
        rows: writers.map(([name, part]) => [name, ...outcomes(counts, part)]),
        total: ["All", ...total],
        chart: { shape: "by row", columns: [4] },
      },
      {
        id: "first-word",
        title: "Time to the first word",
        about:
          "From the user's message, with the queue and recall. Check-ins and stopped replies are left out.",
        columns: [
          ["Model", "text"],
          ["Mean", "seconds"],
          ...WAIT_SECONDS.map((seconds): [string, "percent"] => [`Within ${seconds} s`, "percent"]),
        ],
        rows: writers.map(([name, part]) => [name, ...waits(counts, part)]),
        total: ["All", ...waits(counts)],
        chart: { shape: "by row", columns: [1] },
      },
      await marriageFigures(ctx, counts),
      {
        id: "replies-over-time",
        title: `Replies, by ${periods.by}`,
        about: "All models together.",
        columns: [periods.column, ...OUTCOME_COLUMNS, ["Mean wait", "seconds"]],
        rows: periods.starts.map((start) => [
          start,
          ...outcomes(counts, { start }),
          waits(counts, { start })[0] ?? null,
        ]),
        chart: { shape: "over time", columns: [1] },
      },
      reports.figures,
    ],
    more: reports.more,
    caveat: await caveatFor(ctx, periods, "Earlier replies and marriages are not in these figures."),
  };
}
