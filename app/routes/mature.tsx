import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { answerWhatWaited } from "~/domain/replies/age-pause";
import { matureStateOf, turnMatureOff, turnMatureOn } from "~/domain/safety/mature";
import { submit } from "~/http/forms";
import { requireMember } from "~/http/guards";
import { redirectWithNotice, seeOther } from "~/http/redirects";
import { Mature } from "~/ui/safety/mature";
import styles from "~/ui/safety/safety.css?inline";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "NSFW Content", styles: [styles] };

const choice = z.object({
  intent: z.enum(["on", "off", "toggle"], "Please choose on or off"),
  birthDate: z.string().trim().optional(),
});

export async function loader(args: LoaderFunctionArgs) {
  return { state: await matureStateOf(args.context.ctx, await requireMember(args)) };
}

export async function action(args: ActionFunctionArgs) {
  const { ctx } = args.context;
  const user = await requireMember(args);
  return submit(args, choice, async ({ intent, birthDate }) => {
    const { is } = await matureStateOf(ctx, user);
    if (intent === "toggle" && is !== "on" && is !== "off") return seeOther("/mature");
    const on = intent === "toggle" ? is === "off" : intent === "on";
    await (on ? turnMatureOn(ctx, user, birthDate) : turnMatureOff(ctx, user));
    if (on && is === "needs-birth-date") await answerWhatWaited(ctx, user.id);
    return redirectWithNotice(args, "/chatbot", `NSFW content is ${on ? "on" : "off"}.`);
  });
}

export default function MatureRoute() {
  return <Mature {...useLoaderData<typeof loader>()} />;
}
