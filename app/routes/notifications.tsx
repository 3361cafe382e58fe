import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import {
  pushAddressSchema,
  setShowsWords,
  subscribe,
  subscriptionOf,
  unsubscribe,
} from "~/domain/notifications/subscription";
import { handleButton, postedForm, submit } from "~/http/forms";
import { requireCouple, requireSession } from "~/http/guards";
import { redirectWithNotice } from "~/http/redirects";
import { Notifications } from "~/ui/notifications/notifications";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Notifications" };

export async function loader(args: LoaderFunctionArgs) {
  const { ctx } = args.context;
  const { companion } = await requireCouple(args);
  const { sessionId } = await requireSession(args);
  return {
    name: companion.name,
    siteKey: ctx.services.push.publicKey,
    on: await subscriptionOf(ctx, sessionId),
  };
}

export async function action(args: ActionFunctionArgs) {
  const { ctx } = args.context;
  await requireCouple(args);
  const session = await requireSession(args);
  const done = (notice: string) => () => redirectWithNotice(args, "/notifications", notice);
  switch ((await postedForm(args)).text("intent")) {
    case "off":
      return handleButton(args, () =>
        unsubscribe(ctx, session.sessionId).then(done("Notifications are off.")),
      );
    case "words":
      return handleButton(args, ({ text }) =>
        setShowsWords(ctx, session.sessionId, text("words") === "on").then(done("Saved.")),
      );
    default:
      return submit(args, pushAddressSchema, (address) =>
        subscribe(ctx, session, address).then(done("Notifications are on in this browser.")),
      );
  }
}

export default function NotificationsRoute() {
  return <Notifications {...useLoaderData<typeof loader>()} />;
}
