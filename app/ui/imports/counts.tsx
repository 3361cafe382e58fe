import { type Counts, type ImportView, REASONS, type Reason } from "~/domain/imports/view";

const NOUNS = {
  messages: ["message", "messages"],
  memories: ["memory", "memories"],
  files: ["picture or recording", "pictures and recordings"],
  days: ["day of his own life", "days of his own life"],
} as const;

export const counted = (count: number, [one, many]: readonly [string, string]) =>
  `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;

export const messageCount = (count: number) => counted(count, NOUNS.messages);

export const totalOf = (counts: Counts) => Object.values(counts).reduce((sum, count) => sum + count);

export function amounts(counts: Counts): string[] {
  return (Object.keys(NOUNS) as (keyof Counts)[])
    .filter((kind) => counts[kind] > 0)
    .map((kind) => counted(counts[kind], NOUNS[kind]));
}

export function leftOutOf({ leftOut }: ImportView): string[] {
  return Object.entries(leftOut).map(([reason, count]) => counted(count, REASONS[reason as Reason]));
}

export function Lines({ lines }: { lines: string[] }) {
  return (
    <ul className="import-lines">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
