// What an import holds between its preview and its end.
import type { Queries } from "~/platform/database/database";
import type { Album, Import, ImportPart, Media } from "~/platform/database/generated/client";
import { enqueueOnce } from "../jobs";
import type { FactKind, FactSource } from "../memory/facts/kinds";
import { IMPORTED } from "../messages/store/merge";
import type { Message } from "../messages/store/read";
import type { Moment, Reason, Summary } from "./view";

export type { Import, ImportPart };

export interface Said {
  /** Its number in the file. */
  n: number;
  /** A place in the summary's list. */
  speaker: number;
  text: string;
  when?: Moment;
  flags?: Partial<Pick<Message, "kind" | "channel" | "explicit" | "forgotten" | "referred" | "edited">>;
  /** Its facts are in the file already. */
  drawn?: boolean;
  checked?: true;
}

export interface Version {
  text: string;
  kind: FactKind;
  source: FactSource;
  pinned: boolean;
  toldAt: number;
  happensOn?: number;
  /** The number of its message. */
  n?: number;
}

/** A fact and its corrections, oldest first. */
export interface Memory {
  versions: Version[];
}

/** His world, or one day's news. */
export interface LifeItem {
  text: string;
  isWorld?: true;
  day?: string;
}

export interface PackedFile {
  kind: Exclude<Media["kind"], "staged">;
  start: number;
  end: number;
  createdAt: number;
  seconds?: number;
  /** What the export says of where a portrait came from. */
  proof?: string;
  n?: number;
  album?: {
    theme: Album["theme"];
    createdAt: number;
    scene: number;
    memory?: Pick<Version, "text" | "toldAt">;
  };
}

export type Printed<Item> = Item & { print: number };

/** Where a thing is now, and its print. The third says that it came in as forgotten. */
export type Brought = [place: number | string, print: number, forgotten?: true];

export const summaryOf = (row: Import): Summary => JSON.parse(row.summary);
export const itemsOf = <Item>(part: ImportPart): Printed<Item>[] => JSON.parse(part.items);
export const broughtBy = (part: ImportPart): Brought[] => JSON.parse(part.brought);

export function leaveOut(summary: Summary, reason: Reason, count = 1): void {
  if (count > 0) summary.leftOut[reason] = (summary.leftOut[reason] ?? 0) + count;
}

/** An imported message's key, by which it is found again wherever it has moved. */
export const keyOf = (importId: number, n: number | string) => `${IMPORTED}${importId}.${n}:`;

export function queueWork(tx: Queries, userId: string, runAt?: Date): Promise<void> {
  return enqueueOnce(tx, { kind: "imports.work", subject: userId, runAt });
}

export async function removePart(tx: Queries, { id, packId }: ImportPart): Promise<void> {
  await tx.importPart.deleteMany({ where: { id } });
  if (packId) await tx.media.deleteMany({ where: { id: packId } });
}
