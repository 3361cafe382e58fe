import type { Problem } from "../form";

export interface Refused {
  message: string;
  fields: Record<string, string>;
  typed: Record<string, string>;
}

export function problemsOf(refused: Refused | undefined): Problem[] {
  if (!refused) return [];
  const beside = Object.entries(refused.fields).map(([id, message]) => ({ id, message }));
  return beside.length > 0 ? beside : [{ message: refused.message }];
}
