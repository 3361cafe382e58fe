import type { Queries } from "~/platform/database/database";
import { requireUnlocked } from "../accounts/lock";
import type { Couple } from "../companions/couple";
import { readMedia } from "../companions/media";
import type { Context } from "../context";
import { enqueue, jobsOf } from "../jobs";
import { findMessage } from "../messages/store/read";
import { Refusal } from "../refusal";
import { requireSpeech } from "./his-voice";
import { mayBeEnglish } from "./language";
import { noMinutes } from "./minutes";
import { speakable } from "./speakable";
import { ENGLISH_ONLY } from "./view";

/** Minutes are spent when a message is done, so this bounds how far the last second can be stretched. */
const MOST_AT_ONCE = 3;

const speechOf = (db: Queries, companionId: string, messageId: number) =>
  db.media.findFirst({ where: { companionId, messageId, kind: "speech" } });

const isBeingSpoken = async (db: Queries, companionId: string, messageId: number) =>
  (await db.job.count(jobsOf("voice.speak-reply", { subject: messageId, companionId }))) > 0;

/** Has one of his messages spoken, unless it already is. True when its sentences are about to be sent live. */
export async function askToHear(ctx: Context, { user, companion }: Couple, id: number): Promise<boolean> {
  requireUnlocked(ctx.settings, user);
  const { provider } = requireSpeech(ctx);
  await ctx.rates.take("generation", user.id);
  const companionId = companion.id;
  return ctx.db.$transaction(async (tx) => {
    const message = await findMessage(tx, companionId, id, { sender: "husband", status: "sent" });
    if (!message) throw new Refusal("That message is no longer here.", "missing");
    if ((await speechOf(tx, companionId, id)) || (await isBeingSpoken(tx, companionId, id))) return false;
    if (speakable(message.content) === "")
      throw new Refusal("There are no words in that message to say aloud.");
    if (provider === "embedded" && !mayBeEnglish(message.content)) throw new Refusal(ENGLISH_ONLY);
    const refusal = await noMinutes(tx, user, ctx.clock.now());
    if (refusal) throw refusal;
    if ((await tx.job.count(jobsOf("voice.speak-reply", { companionId }))) >= MOST_AT_ONCE) {
      throw new Refusal("He is still saying other messages. Please try again in a moment.", "too-often");
    }
    await enqueue(tx, { kind: "voice.speak-reply", subject: id, companionId });
    return true;
  });
}

/** The message's sound, waiting for it while it is being made. This spends nothing. */
export async function spokenMessage(
  ctx: Context,
  { user, companion }: Couple,
  id: number,
  closed: AbortSignal,
) {
  const waited = new AbortController();
  const signal = AbortSignal.any([closed, waited.signal]);
  const done = new Promise((resolve) => signal.addEventListener("abort", resolve));
  ctx.voices.listen(companion.id, signal, (event) => {
    if (event.type === "end" && event.messageId === id) waited.abort();
  });
  if (!signal.aborted && (await isBeingSpoken(ctx.db, companion.id, id))) await done;
  waited.abort();
  const media = await speechOf(ctx.db, companion.id, id);
  return media ? readMedia(ctx, user.id, media.id) : undefined;
}
