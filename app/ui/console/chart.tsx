// Across, these charts measure in percent and have no viewBox, so they fit any width and their text keeps its size.
import type { Chart as Drawn, Figures } from "~/domain/operations/console/figures";
import { formatted } from "./format";

const LINE = 20;
const BAR = 10;
const PLOT = 150;
const LETTERS_ACROSS_A_PHONE = 40;

const percent = (share: number) => `${(100 * share).toFixed(2)}%`;
const largest = (values: unknown[]) => Math.max(0, ...values.map(Number));

/** SVG text does not wrap. The middle goes, since models' names differ at both ends. */
function shortened(label: string, room: number): string {
  const half = Math.floor((room - 1) / 2);
  return label.length > room ? `${label.slice(0, half)}…${label.slice(-half)}` : label;
}

interface Level {
  label: string;
  text: string;
  values: number[];
}

function LevelBars({ levels, title }: { levels: Level[]; title: string }) {
  const most = largest(levels.flatMap(({ values }) => values)) || 1;
  const height = LINE + (levels[0]?.values.length ?? 0) * (BAR + 2) + 12;
  return (
    <svg width="100%" height={levels.length * height} role="img" aria-label={title}>
      {levels.map(({ label, text, values }, at) => (
        <g key={label} transform={`translate(0 ${at * height})`}>
          <text y={LINE - 6}>{shortened(label, LETTERS_ACROSS_A_PHONE - text.length)}</text>
          <text x="100%" y={LINE - 6} textAnchor="end" className="amount">
            {text}
          </text>
          {values.map((value, series) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a series is its position
            <g key={series} transform={`translate(0 ${LINE + series * (BAR + 2)})`}>
              <rect width="100%" height={BAR} rx={3} className="track" />
              <rect
                width={percent(Math.max(0, value) / most)}
                height={BAR}
                rx={3}
                className={`series-${series}`}
              />
            </g>
          ))}
        </g>
      ))}
    </svg>
  );
}

function UprightBars({ figures, drawn, title }: { figures: Figures; drawn: number[]; title: string }) {
  const rows = figures.rows.toReversed();
  const unit = figures.columns[drawn[0] ?? 0]?.[1];
  const most = largest(rows.flatMap((row) => drawn.map((column) => row[column])));
  const width = 0.8 / rows.length / drawn.length;
  const floor = LINE + PLOT;
  return (
    <svg width="100%" height={floor + LINE} role="img" aria-label={title}>
      <text y={LINE - 6} className="amount">
        {formatted(most, unit)}
      </text>
      {[LINE, LINE + PLOT / 2, floor].map((y) => (
        <line key={y} x2="100%" y1={y} y2={y} />
      ))}
      {rows.flatMap((row, at) =>
        drawn.map((column, series) => {
          const height = most && (Math.max(0, Number(row[column])) / most) * PLOT;
          const x = percent((at + 0.1) / rows.length + series * width);
          return (
            <rect
              key={`${row[0]} ${column}`}
              x={x}
              y={(floor - height).toFixed(1)}
              width={percent(width)}
              height={height.toFixed(1)}
              rx={1.5}
              className={`series-${series}`}
            >
              <title>{`${row[0]}: ${formatted(row[column], unit)}`}</title>
            </rect>
          );
        }),
      )}
      <text y={floor + LINE - 3} className="amount">
        {rows[0]?.[0]}
      </text>
      <text x="100%" y={floor + LINE - 3} textAnchor="end" className="amount">
        {rows.at(-1)?.[0]}
      </text>
    </svg>
  );
}

function levelsOf({ columns, rows, total = [] }: Figures, { shape, columns: drawn }: Drawn): Level[] {
  if (shape === "by row") {
    return rows.map((row) => ({
      label: String(row[0]),
      text: drawn.map((column) => formatted(row[column], columns[column]?.[1])).join(" / "),
      values: drawn.map((column) => Number(row[column])),
    }));
  }
  const first = Number(total[drawn[0] ?? 0]);
  return drawn.map((column) => {
    const [label = "", unit] = columns[column] ?? [];
    const value = Number(total[column]);
    const reached =
      shape === "funnel" && first > 0 ? ` · ${formatted((100 * value) / first, "percent")}` : "";
    return { label, text: formatted(total[column], unit) + reached, values: [value] };
  });
}

export function Chart({ figures, chart }: { figures: Figures; chart: Drawn }) {
  const title = `${figures.title}, as a chart. The table has the figures.`;
  const hasSeries = chart.shape === "over time" || chart.shape === "by row";
  return (
    <figure className="chart">
      {chart.shape === "over time" ? (
        <UprightBars figures={figures} drawn={chart.columns} title={title} />
      ) : (
        <LevelBars levels={levelsOf(figures, chart)} title={title} />
      )}
      {hasSeries && (
        <figcaption className="row small muted">
          {chart.columns.map((column, series) => (
            <span key={column} className={`key series-${series}`}>
              {figures.columns[column]?.[0]}
            </span>
          ))}
        </figcaption>
      )}
    </figure>
  );
}
