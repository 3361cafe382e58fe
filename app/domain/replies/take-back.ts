import type { Queries } from "~/platform/database/database";
import { jobsOf } from "../jobs";
import { lastMessage, readMessages } from "../messages/store/read";
import { removeMessages } from "../messages/store/write";
import { Refusal } from "../refusal";
import { scrubSoon } from "../scrub";

/** For an edit: removes the user's last message and his answer to it. Returns its photos, which stay. */
export async function takeBack(tx: Queries, companionId: string, id: number): Promise<string[]> {
  const last = await lastMessage(tx, companionId, { sender: "user" });
  if (last?.id !== id) throw new Refusal("Only your last message can be edited.", "conflict");
  const since = await readMessages(tx, companionId, { after: id });
  const answers = since
    .filter(({ answersId, kind }) => answersId === id && kind !== "referral")
    .map((answer) => answer.id);
  for (const subject of answers) await tx.job.deleteMany(jobsOf("replies.write", { subject }));
  const photos = await tx.media.updateManyAndReturn({
    where: { messageId: id, kind: "photo" },
    data: { messageId: null },
  });
  await removeMessages(tx, companionId, [id, ...answers]);
  await scrubSoon(tx);
  return photos.map((photo) => photo.id);
}
