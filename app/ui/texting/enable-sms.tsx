import type { TextingOverview } from "~/domain/texting/view";
import { Alert } from "../alert";
import { Button, ErrorSummary, Field, PostForm } from "../form";
import { Sheet } from "../page";
import { useServerForm } from "../use-server-form";
import { CodeAlert } from "./code-alert";
import { StoppedAlert } from "./stopped-alert";

interface EnableSmsProps {
  name: string;
  overview: TextingOverview;
  /** The plan to name, when the user's has no SMS. */
  needs?: string;
  /** When SMS starts, if the user has already chosen it. */
  coming?: string;
  consent: string;
  countries: string;
}

export function EnableSms({
  name,
  overview: { phone, productNumber, awaitingCode },
  needs,
  coming,
  consent,
  countries,
}: EnableSmsProps) {
  const { field, problems } = useServerForm({ defaults: { phone: phone?.number } });
  return (
    <Sheet title="SMS Communication" closeTo="/chatbot">
      <p className="muted">
        Text {name} from your phone. It is the same conversation, and he remembers it in both places.
      </p>
      {coming ? (
        <Alert tone="good">{coming} Come back then to add your number.</Alert>
      ) : needs ? (
        <>
          <Alert>{needs}</Alert>
          <a className="button" href="/payment">
            See the plans
          </a>
        </>
      ) : (
        <PostForm className="stack" action="/sms?enable">
          <ErrorSummary problems={problems} />
          {phone?.state === "stopped" && problems.length === 0 && (
            <StoppedAlert productNumber={productNumber} />
          )}
          {awaitingCode && problems.length === 0 && <CodeAlert number={awaitingCode} />}
          <Field
            label="Phone number"
            hint={`A mobile number in ${countries}. A new number gets a code first.`}
            type="tel"
            autoComplete="tel"
            required
            {...field("phone")}
          />
          <p className="muted small">{consent}</p>
          <div className="row">
            <Button>Enable SMS</Button>
            <a className="button secondary" href="/chatbot">
              Cancel
            </a>
          </div>
        </PostForm>
      )}
    </Sheet>
  );
}
