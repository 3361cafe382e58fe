import { FORMATS, IMPORT_LIMITS, type ImportView } from "~/domain/imports/view";
import { Button, ErrorSummary, Field, PostForm, TextArea } from "../form";
import { Icon } from "../icon";
import { PendingLabels } from "../inline-script";
import { Heading, Page, Sheet } from "../page";
import { useSite } from "../site";
import { amounts, Lines, leftOutOf, totalOf } from "./counts";
import { problemsOf, type Refused } from "./refused";

function Progress({ entry: { handled, found } }: { entry: ImportView }) {
  const total = totalOf(found);
  return (
    <>
      <progress value={handled} max={total} aria-label="Progress" />
      <p>
        Importing: {handled.toLocaleString("en-US")} of {total.toLocaleString("en-US")}. You can leave this
        page, and talk with him meanwhile.
      </p>
    </>
  );
}

function Entry({ entry }: { entry: ImportView }) {
  const { id, state, format, day, span, brought, found } = entry;
  const leftOut = leftOutOf(entry);
  return (
    <section className="card stack import-entry">
      <div>
        <h2>{FORMATS[format]}</h2>
        <p className="muted small">{day}</p>
      </div>
      {state === "running" && <Progress entry={entry} />}
      {state === "undoing" && <p>Being undone…</p>}
      {state === "waiting" && (
        <p>Waiting for you to create him, for up to a week: {amounts(found).join(", ")}.</p>
      )}
      {state === "done" && (
        <p>
          Imported {amounts(brought).join(", ") || "nothing"}
          {span && `, from ${span}`}.
        </p>
      )}
      {state === "done" && leftOut.length > 0 && (
        <div className="muted small">
          Left out:
          <Lines lines={leftOut} />
        </div>
      )}
      {state !== "undoing" && (
        <div className="row">
          <a className="button" href={state === "waiting" ? "/create-husband" : "/chatbot"}>
            {state === "waiting" ? "Create him" : "Open the chat"}
          </a>
          <a className="button secondary" href={`/import?undo=${id}`}>
            {state === "running" ? "Stop and undo" : "Undo"}
          </a>
        </div>
      )}
    </section>
  );
}

function ChooseFile({ refused }: { refused?: Refused }) {
  const { appName } = useSite();
  const pasted = refused?.typed.text;
  return (
    <PostForm action="/import" encType="multipart/form-data" className="card stack">
      <ul className="import-lines">
        <li>
          <strong>A character card,</strong> as PNG or JSON
        </li>
        <li>
          <strong>A SillyTavern chat,</strong> as JSONL
        </li>
        <li>
          <strong>A transcript</strong> with lines like “Theo: Good morning”, dated or not
        </li>
        <li>
          <strong>An export from {appName},</strong> as its ZIP
        </li>
      </ul>
      <Field
        type="file"
        name="file"
        label="Your file"
        error={refused?.fields.file}
        hint={`Up to ${IMPORT_LIMITS.messages.toLocaleString("en-US")} messages and ${IMPORT_LIMITS.fileMegabytes} MB. You see what is in it first.`}
      />
      <details open={Boolean(pasted)}>
        <summary>Or paste it</summary>
        <TextArea name="text" label="A card’s JSON, or a short transcript" rows={6} defaultValue={pasted} />
      </details>
      <Button pending="Reading…">Preview</Button>
    </PostForm>
  );
}

interface Props {
  name?: string;
  imports: ImportView[];
  busy: boolean;
  refused?: Refused;
}

export function Imports({ name, imports, busy, refused }: Props) {
  const entries = imports.filter(({ state }) => state !== "preview");
  return (
    <Page>
      <a className="button quiet import-back" href={name ? "/settings" : "/create-husband"}>
        <Icon name="back" />
        {name ? "Back to Settings" : "Back to creating him"}
      </a>
      <Heading title="Bring your history">
        Already have a companion? Move in with all that you have said to each other.
      </Heading>
      <ErrorSummary problems={problemsOf(refused)} />
      {entries.slice(0, 1).map((entry) => (
        <Entry key={entry.id} entry={entry} />
      ))}
      {/* While something is under way the page reloads itself, which would empty the form. */}
      {(!busy || refused) && <ChooseFile refused={refused} />}
      {entries.slice(1).map((entry) => (
        <Entry key={entry.id} entry={entry} />
      ))}
      <PendingLabels />
    </Page>
  );
}

export function UndoImport({ entry }: { entry: ImportView }) {
  const brought = amounts(entry.brought).join(", ");
  return (
    <Sheet title="Undo this import?" closeTo="/import">
      <PostForm action="/import" intent="undo" className="stack">
        <input type="hidden" name="id" value={entry.id} />
        <p>
          This takes out {brought || "whatever it has brought"}, and what he noted from them. He stays, and so
          does everything that you have said here.
        </p>
        <Button look="danger">Undo import</Button>
        <a className="button quiet" href="/import">
          Keep it
        </a>
      </PostForm>
    </Sheet>
  );
}
