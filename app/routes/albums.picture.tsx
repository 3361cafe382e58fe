import { randomUUID } from "node:crypto";
import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { offerOf } from "~/domain/albums/allowance";
import { requestPicture } from "~/domain/albums/request-picture";
import { oneLine } from "~/domain/text";
import { submit } from "~/http/forms";
import { requireCouple } from "~/http/guards";
import { seeOther } from "~/http/redirects";
import { NewPicture } from "~/ui/albums/new-picture";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Ask for a Picture" };

export async function loader(args: LoaderFunctionArgs) {
  const { ctx } = args.context;
  const couple = await requireCouple(args);
  const offer = await offerOf(ctx, ctx.db, couple, "pictures");
  return { name: couple.companion.name, offer, formKey: randomUUID() };
}

export async function action(args: ActionFunctionArgs) {
  const couple = await requireCouple(args);
  const schema = z.object({
    description: z.string().default("").transform(oneLine),
    key: z.string().optional(),
    watch: z.boolean().optional(),
  });
  return submit(args, schema, async (form) => {
    const id = await requestPicture(args.context.ctx, couple, form);
    return seeOther(id && form.watch ? `/albums/${id}` : "/chatbot");
  });
}

export default function NewPictureRoute() {
  return <NewPicture {...useLoaderData<typeof loader>()} />;
}
