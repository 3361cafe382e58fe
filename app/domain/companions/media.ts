import type { Media } from "~/platform/database/generated/client";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";

interface MediaFile {
  bytes: Uint8Array;
  type: string;
  width?: number;
  height?: number;
  seconds?: number;
  small?: { bytes: Uint8Array; type: string };
}

type Owner = Pick<Media, "userId" | "kind"> &
  Partial<Pick<Media, "companionId" | "messageId" | "paidWith" | "imported">>;

const smallKey = (id: string) => `${id}.small`;

/**
 * The row comes before the file, so that no file is ever without an owner. Attach it to a message
 * afterwards, when it can be served. Throws if the owner has been erased.
 */
export async function storeMedia(ctx: Context, owner: Owner, file: MediaFile): Promise<Media> {
  const { bytes, small, type, width, height, seconds } = file;
  const media = await ctx.db.media.create({
    data: { ...owner, type, width, height, seconds, smallType: small?.type, createdAt: ctx.clock.now() },
  });
  try {
    await ctx.files.put(media.id, bytes);
    if (small) await ctx.files.put(smallKey(media.id), small.bytes);
    // An erasure that ran meanwhile found no file to remove.
    return await ctx.db.media.findUniqueOrThrow({ where: { id: media.id } });
  } catch (error) {
    await removeFiles(ctx, { subject: media.id });
    await ctx.db.media.deleteMany({ where: { id: media.id } });
    throw error;
  }
}

export function findPicture({ db }: Context, companionId: string, id: string) {
  return db.media.findFirst({
    where: { id, companionId, kind: { in: ["photo", "picture"] } },
    include: { albumPicture: true },
  });
}

export async function readMedia({ db, files }: Context, userId: string, id: string, size?: "small") {
  const media = await db.media.findFirst({ where: { id, userId } });
  if (!media) return undefined;
  const smallType = size === "small" ? media.smallType : null;
  const bytes = await files.get(smallType ? smallKey(id) : id);
  return bytes && { bytes, type: smallType ?? media.type };
}

export async function removeFiles({ files }: Context, { subject: id }: Pick<RunningJob, "subject">) {
  await files.remove(id);
  await files.remove(smallKey(id));
}

/** For downloads, where the name tells the device what opens the file. */
export function fileName({ id, type }: Pick<Media, "id" | "type">): string {
  const subtype = type.replace(/^\w+\//, "");
  return `${id}.${{ jpeg: "jpg", mpeg: "mp3" }[subtype] ?? subtype}`;
}
