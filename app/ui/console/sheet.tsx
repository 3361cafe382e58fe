import { useLoaderData, useLocation } from "@remix-run/react";
import type { View } from "~/domain/operations/console/figures";
import type { ShownSheet } from "~/domain/operations/console/sheets";
import { Alert } from "../alert";
import { FiguresCard } from "./figures";
import { formatted } from "./format";
import { ConsoleFrame } from "./frame";

export function SheetPage() {
  const { name, view, span, headlines, tables, more, caveat } = useLoaderData() as ShownSheet;
  const { by, until, screen = 1 } = view;
  const { pathname } = useLocation();
  const query = (given: object) => new URLSearchParams({ by, until, ...given });
  const to = (changed: Partial<View>) => `${pathname}?${query(changed)}`;
  return (
    <ConsoleFrame>
      {headlines && (
        <dl className="headlines">
          {headlines.map(({ title, value, unit, note }) => (
            <div key={title} className="card">
              <dt className="small muted">{title}</dt>
              <dd className="headline">{formatted(value, unit)}</dd>
              {note && <dd className="small muted">{note}</dd>}
            </div>
          ))}
        </dl>
      )}
      {span && (
        <nav className="row spread" aria-label="Time shown">
          {span.byPeriod && (
            <div className="sections">
              {(["day", "week"] as const).map((unit) => (
                <a key={unit} href={to({ by: unit })} aria-current={unit === by || undefined}>
                  By {unit}
                </a>
              ))}
            </div>
          )}
          <div className="span small">
            <a className="icon-button" href={to({ until: span.earlier })} aria-label="Earlier">
              ←
            </a>
            {span.title}, UTC
            {span.later && (
              <a className="icon-button" href={to({ until: span.later })} aria-label="Later">
                →
              </a>
            )}
          </div>
        </nav>
      )}
      {caveat && <Alert>{caveat}</Alert>}
      {tables.map((figures) => (
        <FiguresCard
          key={figures.id}
          figures={figures}
          download={`/admin/download?${query({ sheet: name, table: figures.id })}`}
        />
      ))}
      {(more || screen > 1) && (
        <nav className="row" aria-label="More of the list">
          {screen > 1 && (
            <a className="button secondary" href={to({ screen: screen - 1 })}>
              Previous
            </a>
          )}
          {more && (
            <a className="button secondary" href={to({ screen: screen + 1 })}>
              More
            </a>
          )}
        </nav>
      )}
    </ConsoleFrame>
  );
}
