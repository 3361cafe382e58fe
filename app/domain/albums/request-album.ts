import { randomUUID } from "node:crypto";
import type { Queries } from "~/platform/database/database";
import type { Album } from "~/platform/database/generated/client";
import { requireUnlocked } from "../accounts/lock";
import { PICTURES_PER_ALBUM } from "../billing/plans";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { enqueue } from "../jobs";
import { requireOffer } from "./allowance";
import { chooseMemories } from "./our-story";
import { SCENES_PER_THEME } from "./scenes";
import type { Theme } from "./view";

/** An album has one job at a time, so that every user's pictures take turns. */
export function queueNextPicture(tx: Queries, { id, companionId }: Album): Promise<void> {
  return enqueue(tx, { kind: "albums.make-picture", subject: id, companionId });
}

export async function requestAlbum(
  ctx: Context,
  couple: Couple,
  form: { theme: Theme; key?: string },
): Promise<Album> {
  const { theme } = form;
  const companionId = couple.companion.id;
  const key = `${theme}:${form.key?.slice(0, 64) || randomUUID()}`;
  await ctx.rates.take("generation", couple.user.id);
  const factIds = theme === "our_story" ? await chooseMemories(ctx, couple, PICTURES_PER_ALBUM) : [];

  return ctx.db.$transaction(async (tx) => {
    const repeat = await tx.album.findUnique({ where: { companionId_key: { companionId, key } } });
    if (repeat) return repeat;
    await requireOffer(ctx, tx, couple, "albums");
    const first = (await tx.album.count({ where: { companionId, theme } })) * PICTURES_PER_ALBUM;
    const memoriesFrom = PICTURES_PER_ALBUM - factIds.length;
    const data = Array.from({ length: PICTURES_PER_ALBUM }, (_, place) => ({
      scene: (first + place) % SCENES_PER_THEME,
      factId: factIds[place - memoriesFrom],
    }));
    const album = await tx.album.create({
      data: { companionId, theme, key, createdAt: ctx.clock.now(), pictures: { createMany: { data } } },
    });
    await queueNextPicture(tx, album);
    return album;
  });
}

/** Makes an album's missing pictures at no further cost. A refused one gets another scene. */
export async function completeAlbum(ctx: Context, couple: Couple, id: string): Promise<void> {
  requireUnlocked(ctx.settings, couple.user);
  await ctx.rates.take("generation", couple.user.id);
  await ctx.db.$transaction(async (tx) => {
    const album = await tx.album.findFirst({
      where: {
        id,
        companionId: couple.companion.id,
        theme: { not: "single" },
        pictures: { none: { state: "pending" } },
      },
      include: { pictures: true },
    });
    if (!album) return;
    const missing = album.pictures.filter(({ state }) => state !== "delivered");
    if (missing.length === 0) return;
    if (missing.length === album.pictures.length || !ctx.services.images)
      await requireOffer(ctx, tx, couple, "albums");
    const spare = [...Array(SCENES_PER_THEME).keys()].filter((index) =>
      album.pictures.every(({ scene }) => scene !== index),
    );
    for (const { id, state, scene } of missing) {
      const other = state === "refused" && { scene: spare.shift() ?? scene, factId: null };
      await tx.albumPicture.update({ where: { id }, data: { state: "pending", ...other } });
    }
    await queueNextPicture(tx, album);
  });
}
