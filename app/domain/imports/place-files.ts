import audioType from "audio-type";
import type { Queries } from "~/platform/database/database";
import type { Media } from "~/platform/database/generated/client";
import { formatOf } from "~/services/photos/format";
import { ProviderError } from "~/services/provider-error";
import { storeMedia } from "../companions/media";
import { portraitProof } from "../companions/portrait-proof";
import type { Context } from "../context";
import { findByKeys } from "../messages/store/merge";
import { type Brought, itemsOf, keyOf, leaveOut, type PackedFile, type Printed } from "./parts";
import { commitStep, type Placing } from "./placing";

/** Keeps the bytes of a picture that is as we would have made it. Any other is made so. */
async function pictureOf({ services: { photos } }: Context, kind: PackedFile["kind"], bytes: Uint8Array) {
  try {
    const picture = await (kind === "photo" ? photos.prepare(bytes) : photos.finishGenerated(bytes));
    const isOurs = picture.type === `image/${formatOf(bytes)}` && bytes.length < 2 * picture.bytes.length;
    return isOurs ? { ...picture, bytes } : picture;
  } catch (error) {
    if (error instanceof ProviderError && error.reason === "invalid") return undefined;
    throw error;
  }
}

/** Undefined when the file is not what it claims to be. */
export async function storeFile(
  ctx: Context,
  owner: { userId: string; companionId?: string },
  { kind, start, end, seconds, proof }: PackedFile,
  pack: Uint8Array | undefined,
): Promise<Media | undefined> {
  if (!pack) return undefined;
  // A copy, or the whole pack would be sent to the decoder.
  const bytes = new Uint8Array(pack.subarray(start, end));
  const file =
    kind === "recording" || kind === "speech"
      ? audioType(bytes) === "mp3" && { bytes, type: "audio/mpeg", seconds }
      : await pictureOf(ctx, kind, bytes);
  const imported = !proof || proof !== (await portraitProof(ctx.db, bytes));
  return file ? storeMedia(ctx, { ...owner, kind, imported }, file) : undefined;
}

async function addToAlbum(
  tx: Queries,
  companionId: string,
  mediaId: string,
  album: NonNullable<PackedFile["album"]>,
) {
  const { theme, createdAt, scene, memory } = album;
  const key = `imported:${theme}:${createdAt}`;
  const { id: albumId } = await tx.album.upsert({
    where: { companionId_key: { companionId, key } },
    create: { companionId, key, theme, createdAt: new Date(createdAt) },
    update: {},
  });
  const told = memory
    ? await tx.fact.findMany({ where: { companionId, toldAt: new Date(memory.toldAt) } })
    : [];
  // An id that names no fact gives the caption of a memory that was forgotten.
  const factId =
    told.find(({ text }) => text === memory?.text)?.id ?? (theme === "our_story" && memory ? 0 : null);
  await tx.albumPicture.create({ data: { albumId, state: "delivered", scene, factId, mediaId } });
}

export async function placeFiles(ctx: Context, placing: Placing): Promise<void> {
  const { couple, row, summary, part } = placing;
  const companionId = couple.companion.id;
  const pack = await ctx.files.get(part.packId ?? "");
  const stored: (Printed<PackedFile> & { id: string })[] = [];
  for (const file of itemsOf<PackedFile>(part)) {
    const media = await storeFile(ctx, { userId: row.userId, companionId }, file, pack);
    if (media) stored.push({ ...file, id: media.id });
    else leaveOut(summary, "file");
    summary.handled++;
  }

  const committed = await commitStep(ctx, placing, async (tx) => {
    const brought: Brought[] = [];
    for (const { id, n, album, createdAt, print } of stored) {
      const [message] = n === undefined ? [] : await findByKeys(tx, companionId, [keyOf(row.id, n)]);
      if (n !== undefined && !message) {
        await tx.media.deleteMany({ where: { id } });
        continue;
      }
      await tx.media.updateMany({
        where: { id },
        data: { messageId: message?.id, createdAt: new Date(createdAt) },
      });
      if (album) await addToAlbum(tx, companionId, id, album);
      brought.push([id, print]);
    }
    summary.brought.files += brought.length;
    await tx.media.deleteMany({ where: { id: part.packId ?? "" } });
    tx.$announce(companionId);
    return { brought };
  });
  if (!committed) await ctx.db.media.deleteMany({ where: { id: { in: stored.map(({ id }) => id) } } });
}
