import type { Queries } from "~/platform/database/database";
import type { Phone } from "~/platform/database/generated/client";
import { identityHash } from "../accounts/marks";

/** A sealed number is found by its keyed hash. It comes back with its number even if its key is missing. */
export async function findPhone(db: Queries, number: string): Promise<Phone | null> {
  const query = "SELECT * FROM Phone WHERE number = ? OR (numberHash = ? AND typeof(number) = 'blob')";
  const [phone] = await db.$rows<Phone>(query, number, await identityHash(db, number));
  return phone ? { ...phone, number } : null;
}
