import { MAX_MEGAPIXELS, type PhotoFault } from "~/services/photos/photos";
import { ProviderError } from "~/services/provider-error";
import type { Couple } from "../companions/couple";
import { storeMedia } from "../companions/media";
import type { Context } from "../context";
import { postNotice } from "../messages/notices";
import { findMessage, type Message } from "../messages/store/read";
import { attachMedia } from "../messages/store/write";
import { Refusal } from "../refusal";
import type { Upload } from "../upload";

/** An upload, or why it was not taken. That must wait until the care check has read the text beside it. */
export type Photo = Upload | Refusal;

const FAULTS: Record<PhotoFault, string> = {
  format: "That file is not a photo we can read. Please send an AVIF, JPEG, PNG, WebP, GIF or HEIC.",
  damaged: "That photo is damaged or incomplete. Please send a whole AVIF, JPEG, PNG, WebP, GIF or HEIC.",
  "too-large": `A photo can have at most ${MAX_MEGAPIXELS} megapixels.`,
};

/** Returns its id. It belongs to no message yet. */
export async function storePhoto(ctx: Context, { user, companion }: Couple, photo: Photo): Promise<string> {
  if (photo instanceof Refusal) throw photo;
  const picture = await ctx.services.photos.prepare(photo).catch((error) => {
    if (!(error instanceof ProviderError)) throw error;
    throw Refusal.of(
      "image",
      FAULTS[error.code as PhotoFault] ?? "We could not read that photo. Please try again.",
    );
  });
  return (await storeMedia(ctx, { userId: user.id, companionId: companion.id, kind: "photo" }, picture)).id;
}

/** For a message with a referral, which must not wait in the queue for photos. */
export function attachPhotoLater(ctx: Context, couple: Couple, message: Message, photo: Photo): void {
  const { id, companionId } = message;
  const attach = (mediaId: string) =>
    ctx.db.$transaction(async (tx) => {
      const wanted =
        (await findMessage(tx, companionId, id)) && !(await tx.media.count({ where: { messageId: id } }));
      await (wanted ? attachMedia(tx, message, [mediaId]) : tx.media.deleteMany({ where: { id: mediaId } }));
    });
  const explain = (error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    return postNotice(ctx.db, { companionId, content: error.message }, ctx.clock.now());
  };
  const upload = photo instanceof Refusal ? undefined : photo;
  upload?.hold();
  storePhoto(ctx, couple, photo)
    .finally(() => upload?.release())
    .then(attach, explain)
    .catch((error) => ctx.log.error("photo.attach", error));
}
