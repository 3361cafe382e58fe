import type { ReactNode } from "react";
import type { Formatted } from "~/domain/messages/view";
import type { Sender } from "~/platform/database/generated/enums";

const BILLING = "Settings, under Subscription";
/** A helpline's number is followed by its country. */
const LINKED = /(\b988\b|\b\d[\d ]+\d(?= \(\p{Lu})|findahelpline\.com|Settings, under Subscription)/u;

function addressOf(part: string): string {
  if (part === BILLING) return "/subscription";
  return /^\d/.test(part) ? `tel:${part.replaceAll(" ", "")}` : `https://${part}`;
}

const linked = (part: string, key: number) => (
  <a key={key} href={addressOf(part)}>
    {part}
  </a>
);

/** The server has marked his emphasis, and a notice's helplines and way to the plans can be tapped. All else is plain text. */
export function messageText({ text, marks }: Formatted, sender?: Sender): ReactNode {
  if (sender === "system")
    return text.split(LINKED).map((part, index) => (index % 2 ? linked(part, index) : part));
  if (!marks) return text;
  return [
    text.slice(0, marks[0]?.[0]),
    marks.map(([from, to, Style], index) => [
      <Style key={from}>{text.slice(from, to)}</Style>,
      text.slice(to, marks[index + 1]?.[0]),
    ]),
  ];
}
