import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import type { Queries } from "~/platform/database/database";
import type { Album, AlbumPicture } from "~/platform/database/generated/client";
import type { Couple } from "../companions/couple";
import { readMedia } from "../companions/media";
import type { Context } from "../context";
import type { Events } from "../events";
import { timeLabels } from "../messages/local-time";
import { removeMessages } from "../messages/store/write";
import { Refusal } from "../refusal";
import { excerpt } from "../text";
import { sceneAt } from "./scenes";
import { type AlbumView, THEME_NAMES } from "./view";

const PAGE_SIZE = 24;
const LONGEST_CAPTION = 100;
const IN_ORDER = { pictures: { orderBy: { id: "asc" } } } as const;

async function toViews(
  ctx: Context,
  { user, companion }: Couple,
  albums: (Album & { pictures: AlbumPicture[] })[],
) {
  const factIds = albums.flatMap(({ pictures }) => pictures.flatMap(({ factId }) => factId ?? []));
  const facts = await ctx.db.fact.findMany({
    where: { id: { in: factIds }, companionId: companion.id },
    select: { id: true, text: true },
  });
  const labels = timeLabels(user.timeZone, ctx.clock.now());
  return albums.map(({ id, theme, createdAt, pictures }): AlbumView => {
    const single = theme === "single";
    const title = single ? `A picture of ${companion.name}` : THEME_NAMES[theme];
    const captionOf = ({ scene, factId }: AlbumPicture) => {
      if (single) return title;
      if (factId === null) return sceneAt(theme, scene).caption;
      const fact = facts.find((fact) => fact.id === factId);
      return fact ? `“${excerpt(fact.text, LONGEST_CAPTION)}”` : "A memory";
    };
    return {
      id,
      title,
      single,
      day: labels.day(createdAt.getTime()),
      pictures: pictures.map((picture) => ({
        id: picture.id,
        state: picture.state,
        caption: captionOf(picture),
        mediaId: picture.mediaId ?? undefined,
      })),
    };
  });
}

/** Newest first, with the single pictures that were delivered or are on their way. */
export async function galleryPage(ctx: Context, couple: Couple, page: number) {
  const albums = await ctx.db.album.findMany({
    where: {
      companionId: couple.companion.id,
      OR: [{ theme: { not: "single" } }, { pictures: { some: { state: { in: ["pending", "delivered"] } } } }],
    },
    orderBy: { createdAt: "desc" },
    skip: (page - 1) * PAGE_SIZE,
    take: PAGE_SIZE + 1,
    include: IN_ORDER,
  });
  return {
    albums: await toViews(ctx, couple, albums.slice(0, PAGE_SIZE)),
    hasOlder: albums.length > PAGE_SIZE,
  };
}

export async function findAlbum(ctx: Context, couple: Couple, id: string): Promise<AlbumView | undefined> {
  const where = { id, companionId: couple.companion.id, pictures: { some: {} } };
  const [view] = await toViews(ctx, couple, await ctx.db.album.findMany({ where, include: IN_ORDER }));
  return view;
}

export async function albumZip(ctx: Context, { user }: Couple, { title, single, pictures }: AlbumView) {
  const stem = single ? "picture" : title.toLowerCase().replace(" ", "-");
  const zip = new ZipFile();
  for (const [place, { mediaId }] of pictures.entries()) {
    const file = mediaId && (await readMedia(ctx, user.id, mediaId));
    if (file) zip.addBuffer(Buffer.from(file.bytes), `${stem}-${place + 1}.jpg`, { compress: false });
  }
  zip.end();
  return { name: `${stem}.zip`, bytes: await buffer(zip.outputStream) };
}

/** A single picture goes from the chat too. */
export async function deleteAlbum(ctx: Context, { companion }: Couple, id: string): Promise<void> {
  const album = { id, companionId: companion.id };
  await ctx.db.$transaction(async (tx) => {
    if (await tx.albumPicture.count({ where: { album, state: "pending" } })) {
      throw new Refusal(
        "These pictures are still being made. You can delete them once they are done.",
        "conflict",
      );
    }
    const media = await tx.media.findMany({ where: { companionId: companion.id, albumPicture: { album } } });
    await removeMessages(
      tx,
      companion.id,
      media.flatMap(({ messageId }) => messageId ?? []),
    );
    await tx.media.deleteMany({ where: { id: { in: media.map((file) => file.id) } } });
    await tx.album.deleteMany({ where: album });
  });
}

export async function hasAlbums(db: Queries, companionId: string): Promise<boolean> {
  return (await db.$rows("SELECT id FROM Album WHERE companionId = ? LIMIT 1", companionId)).length > 0;
}

/** Pictures were paid for, so they stay in the albums when their messages go. */
export async function keepPictures(_: Context, tx: Queries, { companionId }: Events["chatCleared"]) {
  await tx.media.updateMany({
    where: { companionId, kind: "picture", messageId: { not: null } },
    data: { messageId: null },
  });
}
