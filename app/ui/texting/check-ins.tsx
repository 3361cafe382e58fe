import { type CheckInChoices, FREQUENCIES, MOST_IGNORED, TIMES_OF_DAY } from "~/domain/check-ins/options";
import { Alert } from "../alert";
import { Button, Checkbox, ErrorSummary, PostForm } from "../form";
import { Sheet } from "../page";
import { TimeZoneSelect } from "../time-zone-select";
import { useServerForm } from "../use-server-form";

interface PicksProps {
  legend: string;
  options: Record<string, { label: string; hours?: string }>;
  name: string;
  id?: string;
  defaultValue?: string;
}

function Picks({ legend, options, name, id, defaultValue }: PicksProps) {
  return (
    <fieldset className="picks" id={id}>
      <legend>{legend}</legend>
      {Object.entries(options).map(([value, { label, hours }]) => (
        <label key={value}>
          <input type="radio" name={name} value={value} defaultChecked={value === defaultValue} />
          <span>
            {label} {hours && <small className="muted">{hours}</small>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

export function checkInFields({ frequency, timeOfDay, timeZone, bySms, sms }: CheckInChoices) {
  return { frequency, timeOfDay, timeZone, bySms: bySms && sms === "on" ? "on" : undefined };
}

export function CheckIns({
  name,
  zones,
  choices,
}: {
  name: string;
  zones: string[];
  choices: CheckInChoices;
}) {
  const { sms, outlook } = choices;
  const shown = checkInFields(choices);
  const { field, problems } = useServerForm({ defaults: shown });
  return (
    <Sheet title="Check-ins" closeTo="/chatbot">
      <p className="muted">
        {name} can write first, about whatever you have told him is going on. You never owe him an answer.
      </p>
      {outlook && <Alert>{outlook}</Alert>}
      <PostForm className="stack" shown={shown}>
        <ErrorSummary problems={problems} />
        <Picks
          legend="How often"
          options={{ never: { label: "Never" }, ...FREQUENCIES }}
          {...field("frequency")}
        />
        <Picks legend="When" options={TIMES_OF_DAY} {...field("timeOfDay")} />
        <TimeZoneSelect zones={zones} {...field("timeZone")} />
        {sms === "on" && (
          <Checkbox label="Send them by SMS too" hint="Each uses one of your texts." {...field("bySms")} />
        )}
        {sms === "off" && (
          <p className="muted small">
            They appear in the chat. To get them on your phone too, <a href="/sms">turn on SMS</a>.
          </p>
        )}
        <Button>Save</Button>
      </PostForm>
      <p className="muted small">
        To hear when he writes, <a href="/notifications">turn on notifications</a>. He keeps to the hours that
        you choose
        {sms === "on" && ", and after 8 pm or on a Sunday morning he writes in the chat and not by SMS"}. When
        you are busy he writes less often, and after {MOST_IGNORED} unanswered check-ins he waits for you.
      </p>
    </Sheet>
  );
}
