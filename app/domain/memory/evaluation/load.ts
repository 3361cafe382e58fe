import { randomUUID } from "node:crypto";
import type { Database } from "~/platform/database/database";
import type { Message } from "~/platform/database/generated/client";
import { addMessages } from "../../messages/store/write";
import type { Conversation } from "../conversation";
import type { Names } from "../recall/entry";

const ROWS_A_WRITE = 1000;

export type Said = Pick<Message, "sender" | "content" | "createdAt">;

/** Gives a conversation an account and a companion of its own, in a scratch database. */
export async function createCouple(db: Database, names: Names, zone: string): Promise<Conversation> {
  const createdAt = new Date(0);
  const email = `${randomUUID()}@example.invalid`;
  const user = await db.user.create({
    data: { email, fullName: "", passwordHash: "", nickname: names.user, timeZone: zone, createdAt },
  });
  const profile = { occupation: "", biography: "", hobbies: "", age: 40 };
  const looks = {
    ethnicity: "",
    eyeColor: "",
    bodyType: "",
    hairLength: "",
    hairColor: "",
    consistentSeed: 0,
    ownSeed: 0,
  };
  const voice = { speakingStyle: "", voiceType: "", tone: "", voiceId: "" };
  const companion = await db.companion.create({
    data: {
      ...profile,
      ...looks,
      ...voice,
      userId: user.id,
      name: names.husband,
      portraitState: "none",
      createdAt,
    },
  });
  return { companionId: companion.id, names, zone };
}

/** Stores messages in the order given, and returns their ids. */
export async function storeMessages(
  db: Database,
  { companionId }: Conversation,
  said: Said[],
): Promise<number[]> {
  const ids: number[] = [];
  for (let start = 0; start < said.length; start += ROWS_A_WRITE) {
    ids.push(...(await addMessages(db, companionId, said.slice(start, start + ROWS_A_WRITE))));
  }
  return ids;
}
