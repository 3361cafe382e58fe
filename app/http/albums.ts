import { findAlbum } from "~/domain/albums/gallery";
import type { Args } from "./cookies";
import { notFound, requireCouple } from "./guards";

export async function requireAlbum(args: Args & { params: { id?: string } }) {
  const couple = await requireCouple(args);
  const album = await findAlbum(args.context.ctx, couple, args.params.id ?? "");
  if (!album) throw notFound();
  return { couple, album };
}
