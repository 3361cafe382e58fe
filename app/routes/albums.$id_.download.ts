import type { LoaderFunctionArgs } from "@remix-run/node";
import { albumZip } from "~/domain/albums/gallery";
import { requireAlbum } from "~/http/albums";
import { fileResponse } from "~/http/files";

export async function loader(args: LoaderFunctionArgs) {
  const { album, couple } = await requireAlbum(args);
  const { name, bytes } = await albumZip(args.context.ctx, couple, album);
  return fileResponse(args.request, { bytes, type: "application/zip" }, name);
}
