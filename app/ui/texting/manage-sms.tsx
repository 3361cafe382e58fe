import type { ReactNode } from "react";
import type { TextingOverview } from "~/domain/texting/view";
import { Alert } from "../alert";
import { Button, PostForm } from "../form";
import { Sheet } from "../page";
import { CodeAlert } from "./code-alert";
import { StoppedAlert } from "./stopped-alert";
import { TextLog, TextsLeft } from "./text-log";

interface ManageSmsProps {
  name: string;
  phone: NonNullable<TextingOverview["phone"]>;
  overview: TextingOverview;
}

function Option({ title, about, children }: { title: string; about: ReactNode; children: ReactNode }) {
  return (
    <li>
      <div>
        <strong>{title}</strong>
        <p className="muted small">{about}</p>
      </div>
      {children}
    </li>
  );
}

export function ManageSms({ name, phone, overview }: ManageSmsProps) {
  const { productNumber, awaitingCode, allowance, pause, texts } = overview;
  const on = phone.state === "on";
  return (
    <Sheet title="SMS Communication" closeTo="/chatbot" width="medium">
      {phone.state === "stopped" && <StoppedAlert productNumber={productNumber} />}
      {awaitingCode && <CodeAlert number={awaitingCode} />}
      {on && pause && <Alert>{pause}</Alert>}
      {on && !pause && (
        <p className="his-number">
          <span>Text {name} at</span>
          <a className="number" href={`sms:${productNumber.replaceAll(" ", "")}`}>
            {productNumber}
          </a>
        </p>
      )}
      <TextsLeft allowance={allowance} />

      <ul className="sms-options">
        <Option
          title={`Texts are ${on ? "on" : "off"}`}
          about={
            <>
              For <span className="number">{phone.number}</span>. {on && "Texting STOP ends them too."}
            </>
          }
        >
          {on && (
            <PostForm intent="disable">
              <Button look="secondary">Turn off</Button>
            </PostForm>
          )}
          {phone.state === "off" && (
            <a className="button" href="/sms?enable">
              Turn on
            </a>
          )}
        </Option>
        <Option
          title="Discreet texts"
          about="Your phone shows only “You have a new message” and a link. Crisis referrals and answers to HELP still come in full."
        >
          <PostForm intent="discreet">
            <button
              type="submit"
              className="sms-switch"
              role="switch"
              aria-label="Discreet texts"
              aria-checked={phone.discreet}
              name="discreet"
              value={phone.discreet ? "off" : "on"}
            />
          </PostForm>
        </Option>
        <Option title="Check-ins" about={`Let ${name} write first, at a time that suits you.`}>
          <a className="button secondary" href="/check-ins">
            Choose
          </a>
        </Option>
      </ul>
      <a className="button quiet" href="/sms?enable">
        Change number
      </a>
      <details className="fold">
        <summary>Remove number</summary>
        <PostForm className="stack" intent="remove">
          <p>
            This deletes your number and the list of texts, here and at our SMS provider. The messages stay in
            your chat.
          </p>
          <Button look="danger">Yes, remove it</Button>
        </PostForm>
      </details>
      <a className="button" href="/chatbot">
        Back to the chat
      </a>

      <h2>Recent texts</h2>
      <TextLog name={name} texts={texts} />
    </Sheet>
  );
}
