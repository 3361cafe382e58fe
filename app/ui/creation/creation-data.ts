import type { ProfileFields } from "~/domain/companions/options";
import type { PortraitState } from "~/platform/database/generated/enums";

export interface CreationData {
  editing: boolean;
  marriage: string;
  fields: ProfileFields;
  restored: boolean;
  /** Husbands to start from, at creation. */
  readyMade: { id: string; name: string; gist: string }[];
  /** One of them was chosen just now. */
  started: boolean;
  /** Whether a provider makes the portrait, and so can follow a description. */
  describable: boolean;
  portrait: { state: PortraitState; id: string | null; error: string | null };
  voice?: { id: string; name: string; description: string; nearby: boolean; audible: boolean };
  /** The voice was chosen just now, so it plays at once. */
  play: boolean;
}

export function stepOf(intent = ""): CreationRefused["step"] {
  if (["portrait", "unlock", "redo"].includes(intent)) return "portrait";
  return intent === "voice" || intent.startsWith("pick:") ? "voice" : "finish";
}

export interface CreationRefused {
  /** Which button was pressed, and so where the message belongs. */
  step: "portrait" | "voice" | "finish";
  error: string;
  fields: Record<string, string>;
  typed: ProfileFields;
  /** For the Voice ID Helper, after a voice configuration problem. */
  voices?: { id: string; name: string; description: string; available: boolean }[];
}
