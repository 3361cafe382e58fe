import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { offerOf } from "~/domain/albums/allowance";
import { galleryPage } from "~/domain/albums/gallery";
import { readId } from "~/http/forms";
import { requireCouple } from "~/http/guards";
import albumStyles from "~/ui/albums/albums.css?inline";
import { Gallery } from "~/ui/albums/gallery";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Albums", styles: [albumStyles] };

const LAST_PAGE = 100_000;

export async function loader(args: LoaderFunctionArgs) {
  const { ctx } = args.context;
  const couple = await requireCouple(args);
  const page = Math.min(readId(new URL(args.request.url).searchParams.get("page")) || 1, LAST_PAGE);
  const offer = await offerOf(ctx, ctx.db, couple, "albums");
  return { ...(await galleryPage(ctx, couple, page)), name: couple.companion.name, offer, page };
}

export default function GalleryRoute() {
  return <Gallery {...useLoaderData<typeof loader>()} />;
}
