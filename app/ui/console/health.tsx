import type { Health } from "~/domain/operations/console/health";
import type { Finding } from "~/domain/operations/doctor/finding";
import { Alert } from "../alert";
import { Button, PostForm } from "../form";
import { FiguresCard } from "./figures";
import { ConsoleFrame } from "./frame";

const STATES: Record<Finding["state"], string> = { ok: "OK", off: "Off", warn: "Warning", FAIL: "Failing" };

function Findings({ findings }: { findings: Finding[] }) {
  return (
    <ul className="entries">
      {findings.map(({ subject, state, notes }) => (
        <li key={subject}>
          <p className="row spread">
            <b>{subject}</b>
            <span className={`badge ${state.toLowerCase()}`}>{STATES[state]}</span>
          </p>
          {notes.map((note) => (
            <p key={note} className="small muted words">
              {note.split("`").map((part, at) => (at % 2 ? <code key={part}>{part}</code> : part))}
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}

export function HealthPage({ now, alerts, queues, checkUp, checking }: Health) {
  return (
    <ConsoleFrame>
      <div className="halves">
        <div className="stack">
          <section className="card stack">
            <h2>Now</h2>
            <Findings findings={now} />
          </section>
          <FiguresCard figures={queues} />
          <section className="card stack">
            <h2>Alerts</h2>
            {alerts.length > 0 ? (
              <Findings findings={alerts} />
            ) : (
              <p className="muted">None in the last seven days.</p>
            )}
          </section>
        </div>
        <section className="card stack">
          <h2>Checks</h2>
          <p className="small muted">
            What <code>dearly doctor</code> checks. They read the whole database and call each provider, so
            they run when you ask. {checkUp ? `Last run: ${checkUp.at}.` : "They have not been run yet."}
          </p>
          {checking ? (
            <Alert>
              The checks are running. This page <a href="/admin/health">reloads</a> until they are done.
            </Alert>
          ) : (
            <PostForm>
              <Button>Run the checks</Button>
            </PostForm>
          )}
          {checkUp && <Findings findings={checkUp.findings} />}
        </section>
      </div>
    </ConsoleFrame>
  );
}
