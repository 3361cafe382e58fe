import type { Queries } from "~/platform/database/database";
import { ProviderError } from "~/services/provider-error";
import { storeMedia } from "../companions/media";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";
import { postNotice } from "../messages/notices";
import { addMessage, attachMedia, removeMessages } from "../messages/store/write";
import { chargeForDelivery } from "./allowance";
import { briefFor, type Work } from "./brief";
import { queueNextPicture } from "./request-album";

type Outcome = { state: "delivered"; mediaId: string } | { state: "refused" | "failed"; mediaId?: undefined };

const NOT_DELIVERED = {
  refused: "The picture service refused to make that picture. It did not count against your plan.",
  failed: "That picture could not be made. It did not count against your plan, and you can ask again.",
};

async function nextWork({ db }: Context, job: RunningJob): Promise<Work | undefined> {
  const picture = await db.albumPicture.findFirst({
    where: { albumId: job.subject, state: "pending" },
    orderBy: { id: "asc" },
    include: { album: { include: { companion: { include: { user: true } } } } },
  });
  const companion = picture?.album?.companion;
  return picture && companion?.user
    ? { picture, album: picture.album, companion, user: companion.user }
    : undefined;
}

async function showInChat(tx: Queries, { album }: Work, outcome: Outcome, now: Date): Promise<void> {
  const { companionId } = album;
  const count = await removeMessages(tx, companionId, [album.noticeId ?? 0]);
  if (outcome.state !== "delivered") {
    if (count > 0) await postNotice(tx, { companionId, content: NOT_DELIVERED[outcome.state] }, now);
    return;
  }
  // Kept out of prompts, where it would pass for his answer to whatever was said before it.
  const message = await addMessage(tx, {
    companionId,
    sender: "husband",
    kind: "picture",
    content: "",
    forgotten: true,
    createdAt: now,
  });
  await attachMedia(tx, message, [outcome.mediaId]);
}

async function settle(ctx: Context, job: RunningJob, work: Work, outcome: Outcome): Promise<void> {
  const { album, picture, user } = work;
  const now = ctx.clock.now();
  const pending = { albumId: album.id, state: "pending" } as const;
  await ctx.db.$transaction(async (tx) => {
    if (!(await job.finish(tx)))
      return void (await tx.media.deleteMany({ where: { id: outcome.mediaId ?? "" } }));
    // What made one picture fail would fail the rest, so they stop too, to be tried again together.
    const where = outcome.state === "failed" ? pending : { id: picture.id };
    await tx.albumPicture.updateMany({ where, data: outcome });
    if (outcome.state === "delivered") await chargeForDelivery(tx, user, album, now);
    if (album.theme === "single") await showInChat(tx, work, outcome, now);
    else if (await tx.albumPicture.count({ where: pending })) await queueNextPicture(tx, album);
  });
}

async function paint(ctx: Context, job: RunningJob, work: Work): Promise<Outcome> {
  const { images, photos } = ctx.services;
  const brief = await briefFor(ctx, work);
  if (!images || !brief) return { state: "failed" };
  try {
    const picture = await photos.finishGenerated(await images.generate({ ...brief, signal: job.signal }));
    const owner = { userId: work.user.id, companionId: work.companion.id, kind: "picture" } as const;
    return { state: "delivered", mediaId: (await storeMedia(ctx, owner, picture)).id };
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    if (error.reason === "refused") return { state: "refused" };
    if (error.reason !== "key") throw error;
    ctx.log.error("albums.key", error);
    return { state: "failed" };
  }
}

export async function makePicture(ctx: Context, job: RunningJob): Promise<void> {
  const work = await nextWork(ctx, job);
  if (work) await settle(ctx, job, work, await paint(ctx, job, work));
}

export async function giveUpOnPictures(ctx: Context, job: RunningJob): Promise<void> {
  const work = await nextWork(ctx, job);
  if (work) await settle(ctx, job, work, { state: "failed" });
}
