import type { ReactNode } from "react";
import type { Sender } from "~/platform/database/generated/enums";

/** Never inside a word or a sum, as in "sh*t" and "2*3*4". */
const EMPHASIS = /\B(\*\*[^*\n]+\*\*|\*[^*\s][^*\n]*\*)\B/;
const HELPLINE = /(\b988\b|findahelpline\.com)/;

function emphasised(part: string, key: number): ReactNode {
  return part.startsWith("**") ? (
    <strong key={key}>{part.slice(2, -2)}</strong>
  ) : (
    <em key={key}>{part.slice(1, -1)}</em>
  );
}

function linked(part: string, key: number): ReactNode {
  return (
    <a key={key} href={part === "988" ? "tel:988" : `https://${part}`}>
      {part}
    </a>
  );
}

/** `*Actions*` show in italics, and a referral's helplines can be tapped. All else stays plain text. */
export function messageText(text: string, sender: Sender): ReactNode {
  const parts = text.split(sender === "system" ? HELPLINE : EMPHASIS);
  if (parts.length === 1) return text;
  return parts.map((part, index) =>
    index % 2 ? (sender === "system" ? linked : emphasised)(part, index) : part,
  );
}

/** While an action is still being written, its closing mark is supplied. */
export function closeOpenAction(text: string): string {
  return /(^|\s)\*[^*\s][^*\n]*$/.test(text) && text.split("*").length % 2 === 0 ? `${text}*` : text;
}
