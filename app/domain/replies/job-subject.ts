import type { Queries } from "~/platform/database/database";
import type { Message, User } from "~/platform/database/generated/client";
import { findCompanion } from "../companions/companion";
import type { Couple } from "./send-message";

export async function messageById(db: Queries, id: number): Promise<Message | undefined> {
  return (await db.$rows<Message>("SELECT * FROM Message WHERE id = ?", id))[0];
}

/** For a job, which knows only its message. Undefined after a divorce. */
export async function coupleOf(db: Queries, { companionId }: Message): Promise<Couple | undefined> {
  const companion = await findCompanion(db, companionId);
  const [user] = companion ? await db.$rows<User>("SELECT * FROM User WHERE id = ?", companion.userId) : [];
  return companion && user && { user, companion };
}
