import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { deleteAlbum } from "~/domain/albums/gallery";
import { requireAlbum } from "~/http/albums";
import { handleButton } from "~/http/forms";
import { requireCouple } from "~/http/guards";
import { redirectWithNotice } from "~/http/redirects";
import { DeleteAlbum } from "~/ui/albums/delete-album";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Delete" };

export const loader = async (args: LoaderFunctionArgs) => ({ album: (await requireAlbum(args)).album });

export async function action(args: ActionFunctionArgs) {
  const couple = await requireCouple(args);
  return handleButton(args, async () => {
    await deleteAlbum(args.context.ctx, couple, args.params.id ?? "");
    return redirectWithNotice(args, "/albums", "Deleted.");
  });
}

export default function DeleteAlbumRoute() {
  return <DeleteAlbum {...useLoaderData<typeof loader>()} />;
}
