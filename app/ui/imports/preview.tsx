import { CHOICES } from "~/domain/companions/options";
import { FORMATS, type ImportView, ROLES } from "~/domain/imports/view";
import { Alert } from "../alert";
import { Button, ErrorSummary, PostForm, Select } from "../form";
import { InlineScript, PendingLabels } from "../inline-script";
import { Heading, Page } from "../page";
import { TimeZoneSelect } from "../time-zone-select";
import { amounts, counted, Lines, leftOutOf, messageCount, totalOf } from "./counts";
import { problemsOf, type Refused } from "./refused";

interface Props {
  entry: ImportView;
  /** His, when there is a husband. */
  name?: string;
  zones?: string[];
  refused?: Refused;
}

const STORY = { name: "Name", age: "Age", occupation: "Occupation", hobbies: "Interests & Hobbies" };
const LOOKS = ["ethnicity", "eyeColor", "bodyType", "hairLength", "hairColor"] as const;

function guessZone() {
  const select = document.getElementById("timeZone") as HTMLSelectElement;
  select.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

function Profile({ entry: { profile = {}, profileProblem, format }, name }: Props) {
  const { age: _, ...words } = STORY;
  const labels = name
    ? words
    : { ...STORY, ...Object.fromEntries(LOOKS.map((field) => [field, CHOICES[field].label])) };
  const given = Object.entries(labels).flatMap(([field, label]) => {
    const value = profile[field as keyof typeof profile];
    return value && (format === "card" || field in STORY) ? { label, value } : [];
  });
  return (
    <>
      <dl className="import-profile">
        {given.map(({ label, value }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {format === "card" && profile.biography && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section className="import-biography" aria-label="Biography" tabIndex={0}>
          {profile.biography}
        </section>
      )}
      {profileProblem && (
        <Alert tone="bad">You will need to change his profile before it can be saved. {profileProblem}</Alert>
      )}
    </>
  );
}

function nextStep({ format, profile }: ImportView, name: string | undefined): string {
  if (format === "card") {
    return name
      ? `This fills in the form for ${name}’s profile. Nothing about him changes until you save that form.`
      : "This fills in the form that creates him, and you choose the rest. A card’s instructions become part of his biography, and nothing more.";
  }
  if (name) return `It joins your chat with ${name}, in order of date. You can undo it at any time.`;
  return format === "export"
    ? `This brings ${profile?.name ?? "him"} back, with your history.`
    : "Next you create him, and this history then moves in by itself.";
}

function Found({ entry, name }: Props) {
  const { found, span, first, explicit, unchecked, format } = entry;
  const lines = amounts(found);
  if (found.messages > 0) {
    const when = span
      ? `, from ${span}`
      : first
        ? ""
        : ", without dates: they take the day on which you created him";
    lines[0] += when;
  }
  return (
    <section className="stack">
      <h2>What we found</h2>
      {entry.profile && (format === "card" || !name) && <Profile entry={entry} name={name} />}
      {lines.length > 0 && <Lines lines={lines} />}
      {format !== "card" && lines.length === 0 && name && <p>Nothing new, so there is nothing to add.</p>}
      {explicit > 0 && (
        <p className="muted small">
          {counted(explicit, ["message is", "messages are"])} explicit. He is shown explicit messages only
          while NSFW content is on.
        </p>
      )}
      {unchecked > 0 && (
        <p className="muted small">
          The last {messageCount(unchecked)} are checked as they come in. You will see how many of them were
          left out.
        </p>
      )}
    </section>
  );
}

function Questions({ entry: { speakers, format, readings }, zones, refused }: Props) {
  const field = (name: string, fallback = "") => ({
    name,
    defaultValue: refused?.typed[name] ?? fallback,
    error: refused?.fields[name],
  });
  const asks = speakers.some(({ count, role }) => count > 0 && (format === "transcript" || !role));
  return (
    <>
      {asks && (
        <section className="stack">
          <h2>Who is who?</h2>
          {[...speakers.entries()].map(
            ([place, { name, count, sample, role }]) =>
              count > 0 && (
                <Select
                  key={place}
                  {...field(`speaker${place}`, role)}
                  label={name}
                  hint={messageCount(count) + (sample && `, such as “${sample}”`)}
                >
                  {!role && <option value="">Choose…</option>}
                  {Object.entries(ROLES).map(([value, label]) => (
                    <option key={value} value={value}>
                      {label}
                    </option>
                  ))}
                </Select>
              ),
          )}
        </section>
      )}
      {readings && (
        <Select {...field("dateOrder")} label="The dates can be read two ways. Which is right?">
          <option value="">Choose…</option>
          <option value="day">Day first: {readings[1]}</option>
          <option value="month">Month first: {readings[0]}</option>
        </Select>
      )}
      {zones && (
        <>
          <TimeZoneSelect
            {...field("timeZone")}
            zones={zones}
            hint="Where you were when the chat was saved."
          />
          <InlineScript run={guessZone} />
        </>
      )}
    </>
  );
}

export function Preview(props: Props) {
  const { entry, name, refused } = props;
  const keepsProfile =
    entry.format === "export" && name ? [`The profile in the file: ${name} stays as he is`] : [];
  const leftOut = [...leftOutOf(entry), ...keepsProfile, ...entry.unused];
  return (
    <Page>
      <Heading title={FORMATS[entry.format]}>Nothing has been imported yet.</Heading>
      <PostForm action="/import" className="card stack import-preview">
        <ErrorSummary problems={problemsOf(refused)} />
        <input type="hidden" name="id" value={entry.id} />
        <Found {...props} />
        <Questions {...props} />
        {leftOut.length > 0 && (
          <section className="stack">
            <h2>Left out</h2>
            <Lines lines={leftOut} />
          </section>
        )}
        {(totalOf(entry.found) > 0 || entry.format === "card" || !name) && (
          <p className="alert">{nextStep(entry, name)}</p>
        )}
        <Button name="intent" value="import" pending="Importing…">
          Import
        </Button>
        <Button name="intent" value="cancel" look="quiet">
          Cancel
        </Button>
      </PostForm>
      <PendingLabels />
    </Page>
  );
}
