// biome-ignore-all lint/suspicious/noArrayIndexKey: rows have no ids, and these pages are never updated in place
import type { Cell, Figures, Unit } from "~/domain/operations/console/figures";
import { Chart } from "./chart";
import { formatted } from "./format";

const SHADES = 5;
/** A name longer than a date wraps, or it would cover the figures on a phone. */
const SHORT_NAME = 12;

function Table({ id, columns, rows, total, look }: Figures) {
  function classOf(cell: Cell, unit: Unit | undefined) {
    if (unit === "text") return "text";
    if (!cell) return "nothing";
    return look === "shaded" && unit === "percent"
      ? `shade-${Math.ceil((Number(cell) / 100) * SHADES)}`
      : undefined;
  }
  const line = ([name, ...cells]: Cell[], key?: number) => (
    <tr key={key}>
      <th scope="row" className={String(name).length > SHORT_NAME ? "long" : undefined}>
        {name}
      </th>
      {cells.map((cell, at) => (
        <td key={at} className={classOf(cell, columns[at + 1]?.[1])}>
          {formatted(cell, columns[at + 1]?.[1])}
        </td>
      ))}
    </tr>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard can do only with the focus in it
    <section className="scrolls" tabIndex={0} aria-labelledby={`${id}-title`}>
      <table>
        <thead>
          <tr>
            {columns.map(([title, unit]) => (
              <th key={title} scope="col" className={unit === "text" ? "text" : undefined}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.map(line)}</tbody>
        {total && <tfoot>{line(total)}</tfoot>}
      </table>
    </section>
  );
}

function Entries({ columns, rows }: Figures) {
  return (
    <ul className="entries">
      {rows.map((row, at) => {
        const cells = columns.map(([title, unit], column) => ({ title, unit, cell: row[column] }));
        const of = (wanted: Unit) => cells.filter(({ unit, cell }) => unit === wanted && cell);
        const words = of("words");
        return (
          <li key={at}>
            {of("text").length > 0 && (
              <p className="small muted">
                {of("text")
                  .map(({ cell }) => cell)
                  .join(" · ")}
              </p>
            )}
            {words.map(({ title, cell }) => (
              <p key={title} className="words" dir="auto">
                {words.length > 1 && <b>{title}: </b>}
                {cell}
              </p>
            ))}
            {of("account").map(({ title, cell }) => (
              <a key={title} className="small" href={`/admin/support/${cell}`}>
                {title} {String(cell).slice(0, 8)}
              </a>
            ))}
          </li>
        );
      })}
    </ul>
  );
}

export function FiguresCard({ figures, download }: { figures: Figures; download?: string }) {
  const { id, title, about, rows, chart, look } = figures;
  return (
    <div className="card stack figures" id={id}>
      <div>
        <div className="row spread">
          <h2 id={`${id}-title`}>{title}</h2>
          {download && (
            <a className="button quiet" href={download} aria-label={`${title} as CSV`}>
              CSV
            </a>
          )}
        </div>
        <p className="small muted">{about}</p>
      </div>
      {rows.length === 0 ? (
        <p className="muted">Nothing to show.</p>
      ) : look === "list" ? (
        <Entries {...figures} />
      ) : (
        <div className={chart ? "beside" : undefined}>
          {chart && <Chart figures={figures} chart={chart} />}
          <Table {...figures} />
        </div>
      )}
    </div>
  );
}
