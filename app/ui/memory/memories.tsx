import { PASTED_CARD } from "~/domain/imports/view";
import { FACT_KINDS, FACT_LIMITS, type FactView } from "~/domain/memory/facts/kinds";
import { Button, ErrorSummary, PostForm, TextArea } from "../form";
import { Icon } from "../icon";
import { Heading, Page } from "../page";
import { useServerForm } from "../use-server-form";
import { BackToChat } from "./chat-links";
import { FactGroup } from "./fact-group";

export function Memories({ name, facts }: { name: string; facts: FactView[] }) {
  const { field, problems } = useServerForm();
  const groups = [
    { id: "pinned", title: "Pinned", facts: facts.filter(({ pinned }) => pinned) },
    ...Object.entries(FACT_KINDS).map(([kind, title]) => ({
      id: kind,
      title,
      facts: facts.filter((fact) => fact.kind === kind && !fact.pinned),
    })),
  ].filter((group) => group.facts.length > 0);
  const notes = field("notes");
  // A correction lands here when its fact was forgotten in another tab, and what was typed must not be lost.
  const typed = notes.defaultValue ?? field("text").defaultValue;

  return (
    <Page width="wide">
      <BackToChat name={name} />
      <Heading title={`What ${name} remembers`}>
        He notes what you tell him, in your own words. Pin what matters, correct what has changed, and forget
        anything you like.
      </Heading>
      <ErrorSummary problems={problems} />
      {notes.error === PASTED_CARD && (
        <p className="alert">
          Paste it on the <a href="/import">Import page</a> instead, and it will fill in his profile.
        </p>
      )}
      <div className="memories">
        <div className="stack">
          {groups.length === 0 && (
            <div className="card stack centered no-memories">
              <Icon name="heart" />
              <h2>Nothing noted yet</h2>
              <p className="muted">
                Tell {name} about your people, your work, what you love and what is coming up, and it will
                appear here.
              </p>
            </div>
          )}
          {groups.length > 0 && (
            <nav className="fact-index" aria-label="Groups">
              {groups.map(({ id, title, facts }) => (
                <a key={id} href={`#${id}`}>
                  {title} <span>{facts.length}</span>
                </a>
              ))}
              <a className="jump-to-notes" href="#add-notes">
                Add a memory
              </a>
            </nav>
          )}
          {groups.map((group) => (
            <FactGroup key={group.id} {...group} name={name} />
          ))}
        </div>
        <div className="stack memories-side">
          <PostForm id="add-notes" action="/memories" intent="add" className="card stack">
            <h2>Add memories</h2>
            <TextArea
              {...notes}
              defaultValue={typed}
              label="One fact a line"
              rows={5}
              placeholder={"My sister is called Maya\nI take my coffee black"}
              hint={`Type them, or paste your notes from another app. Up to ${FACT_LIMITS.length} characters a line.`}
            />
            <Button>Add</Button>
          </PostForm>
          <p className="muted small">
            Beyond these notes, he can look back through everything the two of you have said, and{" "}
            <a href="/search">so can you</a>. Forgetting a memory also takes its message, and his reply to it,
            out of what he can look back on.
          </p>
        </div>
      </div>
    </Page>
  );
}
