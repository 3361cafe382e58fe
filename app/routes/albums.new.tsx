import { randomUUID } from "node:crypto";
import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { offerOf } from "~/domain/albums/allowance";
import { requestAlbum } from "~/domain/albums/request-album";
import { THEME_NAMES, type Theme } from "~/domain/albums/view";
import { submit } from "~/http/forms";
import { requireCouple } from "~/http/guards";
import { seeOther } from "~/http/redirects";
import albumStyles from "~/ui/albums/albums.css?inline";
import { NewAlbum } from "~/ui/albums/new-album";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Generate Photo Album", styles: [albumStyles] };

export async function loader(args: LoaderFunctionArgs) {
  const { ctx } = args.context;
  const couple = await requireCouple(args);
  const offer = await offerOf(ctx, ctx.db, couple, "albums");
  return { name: couple.companion.name, offer, formKey: randomUUID() };
}

export async function action(args: ActionFunctionArgs) {
  const couple = await requireCouple(args);
  const schema = z.object({
    theme: z
      .enum(Object.keys(THEME_NAMES) as Theme[], "Please choose one of the themes")
      .default("our_story"),
    key: z.string().optional(),
  });
  return submit(args, schema, async (form) =>
    seeOther(`/albums/${(await requestAlbum(args.context.ctx, couple, form)).id}`),
  );
}

export default function NewAlbumRoute() {
  return <NewAlbum {...useLoaderData<typeof loader>()} />;
}
