import type { Queries } from "~/platform/database/database";
import type { User } from "../accounts/user";
import { type Companion, findCompanion } from "./companion";

export interface Couple {
  user: User;
  companion: Companion;
}

/** For a job, which knows only the companion. Undefined after a divorce. */
export async function coupleOf(db: Queries, companionId: string | null): Promise<Couple | undefined> {
  const companion = await findCompanion(db, companionId ?? "");
  const [user] = companion ? await db.$rows<User>("SELECT * FROM User WHERE id = ?", companion.userId) : [];
  return companion && user && { user, companion };
}
