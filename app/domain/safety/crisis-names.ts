import type { CrisisKind } from "~/services/reader/labels";

export const CRISIS_NAMES: [CrisisKind, string][] = [
  ["suicide", "Suicide"],
  ["self-harm", "Self-harm"],
  ["eating", "Eating disorders"],
  ["violence", "Violence"],
];
