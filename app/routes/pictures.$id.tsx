import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { findPicture } from "~/domain/companions/media";
import { placeOf } from "~/http/chat-place";
import { notFound, requireCouple } from "~/http/guards";
import { PicturePage } from "~/ui/albums/picture-page";
import styles from "~/ui/albums/picture-page.css?inline";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Picture", styles: [styles] };

export async function loader(args: LoaderFunctionArgs) {
  const { ctx } = args.context;
  const { companion } = await requireCouple(args);
  const picture = await findPicture(ctx, companion.id, args.params.id ?? "");
  if (!picture) throw notFound();
  const { id, kind, width, height, messageId, albumPicture } = picture;
  const inAlbum = albumPicture ? `/albums/${albumPicture.albumId}#picture-${albumPicture.id}` : "/albums";
  const fromChat = messageId !== null && !new URL(args.request.url).searchParams.has("album");
  return {
    id,
    title: kind === "photo" ? "Your photo" : `An AI picture of ${companion.name}`,
    width: width ?? undefined,
    height: height ?? undefined,
    closeTo: fromChat ? await placeOf(ctx, companion.id, messageId) : inAlbum,
  };
}

export default function PictureRoute() {
  return <PicturePage {...useLoaderData<typeof loader>()} />;
}
