import { randomUUID } from "node:crypto";
import type { spawnServer } from "../../tests/support/server-process";
import type { Visitor } from "../../tests/support/visitor";
import type { gatherCrowd } from "../support/crowd";

type Crowd = Awaited<ReturnType<typeof gatherCrowd>>;

export interface Figure {
  label: string;
  value: string;
  met: boolean;
}

export interface Scene {
  crowd: Crowd;
  server: Awaited<ReturnType<typeof spawnServer>>;
  /** Signed-in subscribers, each with a short chat. */
  visitors: Visitor[];
  /** The stand-in for ElevenLabs, for a scenario that asked for one. */
  speech?: { account: { spoken: unknown[] } };
}

export interface Scenario {
  name: string;
  title: string;
  users: number;
  /** They have no husband yet. */
  single?: boolean;
  /** Messages added to the first user's chat. */
  longChat?: number;
  hostedSpeech?: boolean;
  /** The bystander's longest wait, where the row asks for less than the usual. */
  mostWaitMs?: number;
  /** Runs before the server starts and the bystander arrives. It may add to `crowd.env`. */
  prepare?(crowd: Crowd): Promise<unknown> | unknown;
  run(scene: Scene): Promise<Figure[]>;
}

export const noted = (label: string, value: string): Figure => ({ label, value, met: true });

export function atMost(label: string, value: number, most: number, unit: string): Figure {
  return {
    label: `${label} (target ${most} ${unit})`,
    value: `${Math.round(value)} ${unit}`,
    met: value <= most,
  };
}

export function exactly(label: string, count: number, wanted: number): Figure {
  return { label: `${label} (target ${wanted})`, value: String(count), met: count === wanted };
}

export async function timed<Result>(work: () => Promise<Result>): Promise<[number, Result]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

/** Posts to the chat as the page's script does, and gives the status. */
export async function send(visitor: Visitor, fields: Record<string, string | Blob>): Promise<number> {
  const body = await visitor.form({ key: randomUUID(), ...fields });
  const response = await visitor.fetch("/chatbot/actions", { method: "POST", body });
  await response.arrayBuffer();
  return response.status;
}
