import type { Queries } from "~/platform/database/database";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import type { Events } from "../events";
import { characterCount, tooLong } from "../limits";
import { postNotice } from "../messages/notices";
import { sentWithKey } from "../messages/store/read";
import { Refusal } from "../refusal";
import { sendMessage } from "../replies/send-message";
import { checkCare } from "../safety/care-check";
import { matureStateOf } from "../safety/mature";
import { offerOf, requireOffer } from "./allowance";
import { queueNextPicture } from "./request-album";
import { isSuggestive, subjectProblem } from "./subject-rules";
import { DESCRIPTION_LIMIT } from "./view";
import { readWish, wishText } from "./wish";

export const allowsMature = async (ctx: Context, { user }: Couple) =>
  (await matureStateOf(ctx, user)).is === "on";

export function descriptionProblem(description: string, explicit: boolean, matureAllowed: boolean) {
  const needsMature = (explicit || isSuggestive(description)) && !matureAllowed;
  return (
    subjectProblem(description) ??
    (needsMature ? "That picture cannot be made while NSFW content is off." : undefined)
  );
}

/** Starts the picture that a message asks for. When none can be made the product says why, and he still answers. */
export async function startRequestedPicture(ctx: Context, tx: Queries, event: Events["messageStored"]) {
  const { user, companion, message } = event;
  const wish = !message.referred && readWish(message.content);
  if (!wish) return;
  const companionId = companion.id;
  const now = ctx.clock.now();
  const offer = await offerOf(ctx, tx, event, "pictures");
  const mature = (await matureStateOf({ ...ctx, db: tx }, user)).is === "on";
  const problem =
    offer.state === "open" ? descriptionProblem(wish.description, message.explicit, mature) : offer.text;
  if (problem) return void (await postNotice(tx, { companionId, content: problem }, now));
  const content = `An AI picture of ${companion.name} is on its way.`;
  const notice = await postNotice(tx, { companionId, kind: "picture", content }, now);
  const request = { key: `message:${message.id}`, requestId: message.id, noticeId: notice.id };
  const album = await tx.album.create({
    data: { ...request, companionId, theme: "single", createdAt: now, pictures: { create: {} } },
  });
  await queueNextPicture(tx, album);
}

/** The form's way to ask. Gives the id of what it started, or nothing when the chat holds the answer. */
export async function requestPicture(
  ctx: Context,
  couple: Couple,
  form: { description: string; key?: string },
) {
  const { description, key } = form;
  const care = await checkCare(description, ctx.services.sentences);
  if (care.crisis || care.saysUnder18) {
    // The chat gives the referral or the lock, also for a message that it refuses.
    await sendMessage(ctx, couple, { text: description, key }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    return undefined;
  }

  if (characterCount(description) > DESCRIPTION_LIMIT)
    throw Refusal.of("description", tooLong("The description", DESCRIPTION_LIMIT));
  const companionId = couple.companion.id;
  const text = wishText(description);
  const repeat = key && (await sentWithKey(ctx.db, companionId, key)).some(({ content }) => content === text);
  if (!repeat) await requireOffer(ctx, ctx.db, couple, "pictures");
  const problem = descriptionProblem(description, false, await allowsMature(ctx, couple));
  if (problem) throw Refusal.of("description", problem);
  const message = await sendMessage(ctx, couple, { text, key });
  const where = { companionId_key: { companionId, key: `message:${message.id}` } };
  return (await ctx.db.album.findUnique({ where }))?.id;
}
