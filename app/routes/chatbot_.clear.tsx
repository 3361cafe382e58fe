import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { clearChat } from "~/domain/replies/controls";
import { handleButton } from "~/http/forms";
import { requireCouple } from "~/http/guards";
import { clearingDevice, seeOther } from "~/http/redirects";
import { Button, PostForm } from "~/ui/form";
import { Sheet } from "~/ui/page";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Clear the chat" };

export async function loader(args: LoaderFunctionArgs) {
  const { id, name } = (await requireCouple(args)).companion;
  return { id, name };
}

export async function action(args: ActionFunctionArgs) {
  const couple = await requireCouple(args);
  return handleButton(args, async () => {
    await clearChat(args.context.ctx, couple);
    return clearingDevice(seeOther("/chatbot"));
  });
}

export default function ClearChat() {
  const { id, name } = useLoaderData<typeof loader>();
  return (
    <Sheet title="Clear the chat?" closeTo="/settings">
      <p>
        This erases every message, with its photos and recordings, and what {name} learned from them. He stays
        as he is, and so do your albums and the memories that you added yourself. It cannot be undone.
      </p>
      <PostForm className="stack" marriage={id}>
        <Button look="danger">Clear the chat</Button>
        <a className="button secondary" href="/export">
          Export my data first
        </a>
      </PostForm>
    </Sheet>
  );
}
