import { type ActionFunctionArgs, json, type LoaderFunctionArgs } from "@remix-run/node";
import { submitToChat } from "~/http/chat-actions";
import { forScript } from "~/http/for-script";
import { requireCouple } from "~/http/guards";

/** Tells a page whose event stream has failed whether it may stay. */
export const loader = (args: LoaderFunctionArgs) =>
  forScript(async () => json((await requireCouple(args)).user.lock ? { goTo: "/chatbot" } : {}));

/** Takes what the chat's forms post, from script. */
export const action = (args: ActionFunctionArgs) => forScript(() => submitToChat(args, json({})));
