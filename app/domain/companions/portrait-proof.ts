import { createHash } from "node:crypto";
import type { Queries } from "~/platform/database/database";
import { identityHash } from "../accounts/marks";

/** Its name in an export. */
export const PROOF_FILE = "portrait.proof";

/** Tells a portrait that this site made from a photo that someone put in its place. */
export function portraitProof(db: Queries, bytes: Uint8Array): Promise<string> {
  return identityHash(db, `portrait ${createHash("sha256").update(bytes).digest("hex")}`);
}
