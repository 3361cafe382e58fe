import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { galleryPage } from "~/domain/albums/gallery";
import { lifeOverview } from "~/domain/life/overview";
import { dropDay, editWorld, rewriteWorld } from "~/domain/life/world";
import { submit } from "~/http/forms";
import { requireCouple, requireOpenCouple } from "~/http/guards";
import { redirectWithNotice, seeOther } from "~/http/redirects";
import albumStyles from "~/ui/albums/albums.css?inline";
import foldStyles from "~/ui/fold.css?inline";
import { HisPage, type HisPageData } from "~/ui/him/his-page";
import styles from "~/ui/him/his-page.css?inline";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "About him", styles: [albumStyles, foldStyles, styles] };

const ALBUMS_SHOWN = 4;

export async function loader(args: LoaderFunctionArgs): Promise<HisPageData> {
  const { ctx } = args.context;
  const couple = await requireOpenCouple(args);
  if (couple.user.lock) throw seeOther("/chatbot");
  const { name, age, occupation, biography, hobbies, portraitId, portraitState } = couple.companion;
  const { albums } = await galleryPage(ctx, couple, 1);
  return {
    him: {
      name,
      age,
      occupation,
      biography,
      hobbies,
      portraitId,
      illustrated: portraitState !== "generated",
    },
    marriage: couple.companion.id,
    life: await lifeOverview(ctx, couple),
    albums: ctx.services.images || albums.length > 0 ? albums.slice(0, ALBUMS_SHOWN) : undefined,
  };
}

const schema = z.object({
  intent: z.enum(["world", "rewrite", "drop-day"]),
  world: z.string().default(""),
  day: z.number().int().default(0),
});

export async function action(args: ActionFunctionArgs) {
  const { ctx } = args.context;
  const couple = await requireCouple(args);
  return submit(args, schema, async ({ intent, world, day }) => {
    if (intent === "world") return redirectWithNotice(args, "/him", await editWorld(ctx, couple, world));
    await (intent === "rewrite" ? rewriteWorld(ctx, couple) : dropDay(ctx, couple, day));
    return seeOther(`/him#${intent === "rewrite" ? "world" : "days"}`);
  });
}

export default function HisRoute() {
  return <HisPage {...(useLoaderData() as HisPageData)} />;
}
