import { IDLE_TIMES, PLAIN_NAME } from "~/domain/accounts/pin-options";
import { Button, Checkbox, ErrorSummary, Field, PostForm, Select } from "../form";
import { Sheet } from "../page";
import { useSite } from "../site";
import { useServerForm } from "../use-server-form";
import { PIN_INPUT } from "./pin-input";

const HERE = "/settings/pin";

function PinForm({ minutes }: { minutes?: number }) {
  const isSet = minutes !== undefined;
  const { field, problems } = useServerForm({ defaults: { minutes: String(minutes ?? 5) } });
  return (
    <PostForm action={HERE} className="stack">
      <ErrorSummary problems={problems} />
      <Field
        {...field("pin")}
        {...PIN_INPUT}
        label={isSet ? "New PIN" : "PIN"}
        hint={isSet ? "Leave it empty to keep the one you have." : "4 to 8 digits."}
        required={!isSet}
      />
      <Select {...field("minutes")} label="Lock when idle for">
        {Object.entries(IDLE_TIMES).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
      <Button look={isSet ? "primary" : "secondary"}>{isSet ? "Save" : "Set a PIN"}</Button>
    </PostForm>
  );
}

const LockNow = () => (
  <PostForm action="/lock" intent="lock" className="stack">
    <Button look="secondary">Lock now</Button>
  </PostForm>
);

const PURPOSE = "A PIN keeps everything here from whoever picks up your phone.";

/** Its part of Settings. */
export function PrivacyCard() {
  const { idleSeconds } = useSite();
  return (
    <section className="card stack">
      <h2>Privacy</h2>
      {!idleSeconds && <p className="muted">{PURPOSE}</p>}
      {idleSeconds ? <LockNow /> : <PinForm />}
      <ul className="entries">
        <li>
          <a href={HERE}>{idleSeconds ? "Your PIN, and a plain name and icon" : "A plain name and icon"}</a>
        </li>
      </ul>
    </section>
  );
}

/** `minutes` is there once a PIN is set, and `textsShow` while texts carry his words. */
export function PinSettings({ minutes, textsShow }: { minutes?: number; textsShow: boolean }) {
  const { plainLook } = useSite();
  return (
    <Sheet title="Privacy" closeTo="/settings">
      {minutes && textsShow && (
        <PostForm intent="discreet" className="alert stack">
          <p>
            The PIN cannot lock your phone's own messages. Discreet texts say only that something is waiting
            here.
          </p>
          <Button look="secondary">Use discreet texts</Button>
        </PostForm>
      )}
      <p className="muted">
        {PURPOSE} Each browser locks by itself, and five wrong tries need your password.
      </p>
      <PinForm minutes={minutes} />
      {minutes && (
        <>
          <LockNow />
          <PostForm intent="remove" className="stack">
            <Button look="quiet">Remove the PIN</Button>
          </PostForm>
        </>
      )}
      <PostForm intent="look" className="stack">
        <h2>Name and icon</h2>
        <Checkbox
          name="plain"
          label={`Show as “${PLAIN_NAME}”, with a plain icon`}
          hint="In tabs, notifications and on the home screen. If it is on your home screen already, add it again."
          defaultChecked={plainLook}
        />
        <Button look="secondary">Save name and icon</Button>
      </PostForm>
    </Sheet>
  );
}
