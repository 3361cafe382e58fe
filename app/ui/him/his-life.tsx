import type { LifeOverview } from "~/domain/life/overview";
import { Button, ErrorSummary, PostForm, TextArea } from "../form";
import { Icon } from "../icon";
import { useServerForm } from "../use-server-form";

export function World({ world, beingWritten, marriage }: LifeOverview & { marriage: string }) {
  const { field, problems } = useServerForm({ intent: "world", defaults: { world } });
  const rewriting = useServerForm({ intent: "rewrite" });
  return (
    <section className="card stack" id="world">
      <h2>His world</h2>
      <ErrorSummary problems={[...problems, ...rewriting.problems]} />
      {world ? (
        <ul className="world">
          {[...new Set(world.split(/\n+/))].map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      ) : beingWritten ? (
        <p className="muted">
          He is still thinking of his people and places. <a href="/him">Look again</a> in a minute or two.
        </p>
      ) : (
        <p className="muted">
          His people and places are written when you next talk. You can also write them yourself.
        </p>
      )}
      <div>
        <details className="fold" open={problems.length > 0}>
          <summary>{world ? "Edit his world" : "Write it yourself"}</summary>
          <PostForm intent="world" action="/him" className="stack" marriage={marriage}>
            <TextArea
              {...field("world")}
              label="His people, places and projects"
              hint="As he would put it. His next days follow from this."
              rows={8}
            />
            <Button>Save his world</Button>
          </PostForm>
        </details>
        {world && (
          <details className="fold">
            <summary>Start his world afresh</summary>
            <PostForm intent="rewrite" action="/him" className="stack" marriage={marriage}>
              <p>
                He writes a new one from his profile. This world and its days are erased, and your
                conversation stays.
              </p>
              <Button look="danger">Write a new world</Button>
            </PostForm>
          </details>
        )}
      </div>
    </section>
  );
}

export function Days({ days }: Pick<LifeOverview, "days">) {
  return (
    <PostForm intent="drop-day" action="/him" className="card stack" id="days">
      <h2>His days</h2>
      <ol className="days">
        {days.map(({ id, day, news }) => (
          <li key={id}>
            <p>
              <small>{day}</small>
              {news}
            </p>
            <button type="submit" className="icon-button" name="day" value={id} aria-label={`Remove ${day}`}>
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ol>
    </PostForm>
  );
}
