import { randomUUID } from "node:crypto";
import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { formatted } from "~/domain/messages/formatting/formatted";
import { quotesOf } from "~/domain/messages/quotes";
import { findMessage, lastMessage } from "~/domain/messages/store/read";
import { deleteMessage, editLastMessage } from "~/domain/replies/controls";
import { withCare } from "~/domain/safety/own-words";
import { readId, submit } from "~/http/forms";
import { notFound, requireCouple } from "~/http/guards";
import { seeOther } from "~/http/redirects";
import { MessageOptions } from "~/ui/chat/message-options";
import styles from "~/ui/chat/quotes.css?inline";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Message", styles: [styles] };

export async function loader(args: LoaderFunctionArgs) {
  const { ctx } = args.context;
  const { user, companion } = await requireCouple(args);
  const message = !user.lock && (await findMessage(ctx.db, companion.id, readId(args.params.id) ?? 0));
  if (!message || message.sender === "system" || message.status === "pending") throw notFound();
  const own = message.sender === "user";
  return {
    id: message.id,
    ...(own ? { text: message.content } : formatted(message.content)),
    from: own ? undefined : companion.name,
    editable: own && (await lastMessage(ctx.db, companion.id, { sender: "user" }))?.id === message.id,
    quotes: await quotesOf(ctx.db, message, user.timeZone),
    formKey: randomUUID(),
  };
}

export async function action(args: ActionFunctionArgs) {
  const { ctx } = args.context;
  const couple = await requireCouple(args);
  const id = readId(args.params.id) ?? 0;
  const schema = z.object({
    intent: z.enum(["edit", "delete"]),
    message: z.string().default(""),
    key: z.string().optional(),
  });
  return submit(args, schema, async ({ intent, message: text, key }) => {
    if (intent === "delete") await deleteMessage(ctx, couple, id);
    // A refused edit stays on this page, which must then carry the referral itself.
    else
      await withCare(ctx, couple.user, text, () =>
        editLastMessage(ctx, couple, { id, text, key }).then(() => ""),
      );
    return seeOther("/chatbot");
  });
}

export default function MessageRoute() {
  return <MessageOptions {...useLoaderData<typeof loader>()} />;
}
