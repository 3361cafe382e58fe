import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { completeAlbum } from "~/domain/albums/request-album";
import { requireAlbum } from "~/http/albums";
import { handleForm } from "~/http/forms";
import { redirectWithNotice, seeOther } from "~/http/redirects";
import { STATUSES } from "~/http/statuses";
import { Album } from "~/ui/albums/album";
import albumStyles from "~/ui/albums/albums.css?inline";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Album", styles: [albumStyles] };

export async function loader(args: LoaderFunctionArgs) {
  const { album, couple } = await requireAlbum(args);
  return { album, name: couple.companion.name };
}

export async function action(args: ActionFunctionArgs) {
  const { album, couple } = await requireAlbum(args);
  const path = `/albums/${album.id}` as const;
  return handleForm(
    args,
    async () => {
      await completeAlbum(args.context.ctx, couple, album.id);
      return seeOther(path);
    },
    ({ message, code }) => {
      if (code === "forbidden") throw new Response(message, { status: STATUSES[code] });
      return redirectWithNotice(args, path, message, "bad");
    },
  );
}

export default function AlbumRoute() {
  return <Album {...useLoaderData<typeof loader>()} />;
}
