import { EVERYTHING } from "~/platform/sealing/state";
import { isFinished } from "~/platform/sealing/sweep";
import type { Context } from "../../context";

/** For /privacy: what sealing protects on this site today, and what it does not. One paragraph each. */
export async function sealingNotice({ db, settings }: Context): Promise<string[]> {
  if (!(await isFinished(db, EVERYTHING))) {
    return [
      "Stored conversations are not yet all encrypted on this service. Whoever got hold of our database, our media or a backup could read them.",
    ];
  }
  const fullBackups = settings.DATA_KEY
    ? "to whoever also has our master key"
    : "to whoever has them, since this service has set no master key";
  return [
    "Your conversation, its media, his profile and memories, your drafts, your phone number and “About me” are stored encrypted. Each marriage has its own key, which is kept outside the database, so a stolen database or daily backup reveals none of them.",
    "It would still show your account and payments, when you wrote and about how much, and marks such as that a message was explicit or brought up a helpline. Nor does encryption protect against someone who controls our running server, which has to read your words to answer them.",
    `A divorce destroys the key, and those copies become unreadable at once. Two kinds stay readable until they are deleted: copies from before we began encrypting, to whoever has them, and full backups or disk snapshots that hold the keys, ${fullBackups}.`,
    "Deleting one message, or clearing the chat, keeps the key. Encrypted copies can then remain as described below, and the key opens them until you divorce.",
  ];
}
