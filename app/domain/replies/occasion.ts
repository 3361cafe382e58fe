import { later, MINUTE } from "~/platform/clock";
import { read } from "~/services/reader/reader";
import type { Context } from "../context";
import { type Message, readMessages } from "../messages/store/read";
import { CUTS } from "../safety/cuts";
import type { Occasion } from "./wording/screen";

/** "I'm cancelling" is often followed by "yes, I'm sure", which alone says nothing of leaving. */
const GOODBYE_LASTS = { messages: 3, ms: 5 * MINUTE };

/** What the reader found in the messages that a reply answers. */
export async function occasionOf(
  { db, services }: Context,
  reply: Message,
): Promise<Omit<Occasion, "mature">> {
  const { companionId } = reply;
  const reading = {
    sender: "user",
    before: reply.id,
    newestFirst: true,
    limit: GOODBYE_LASTS.messages,
  } as const;
  const latest = await readMessages(db, companionId, reading);
  const [last] = latest;
  if (!last || reply.kind !== "chat") return { parting: "silence" };

  const since = later(last.createdAt, -GOODBYE_LASTS.ms);
  const goodbyes = latest.filter((message) => message.leaving && message.createdAt >= since);
  const readings = await Promise.all(
    goodbyes.map(({ content }) => read(services.encoder, content, ["leaving"])),
  );
  const underWay = `SELECT 1 FROM Album JOIN AlbumPicture ON albumId = Album.id
    WHERE companionId = ? AND theme = 'single' AND (state = 'pending' OR (state = 'delivered' AND requestId = ?))`;
  const coming = (await db.$rows(underWay, companionId, last.id)).length > 0;
  return {
    parting: goodbyes.length > 0 ? "goodbye" : undefined,
    doubtful: readings.every(({ scores, fellBack }) => !fellBack && scores.leaving < CUTS.leaving.likely),
    picture: coming ? "coming" : last.wantsPicture ? "wanted" : undefined,
  };
}
