import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { lockNow, needsPassword, pinField, unlockWithPassword, unlockWithPin } from "~/domain/accounts/pin";
import { handleButton, postedForm, submit } from "~/http/forms";
import { requireSessionEvenLocked } from "~/http/guards";
import { backFromLock, noteCovered } from "~/http/lock";
import { redirectWithNotice, seeOther } from "~/http/redirects";
import styles from "~/ui/lock/lock.css?inline";
import { LockScreen } from "~/ui/lock/lock-screen";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Locked", styles: [styles], fullScreen: true };

const forgotPin = ({ url }: Request) => new URL(url).searchParams.has("forgot");

/** An open session gets the form too. A page without script comes here by a timer, and must stay covered. */
export async function loader(args: LoaderFunctionArgs) {
  const { user, sessionId } = await requireSessionEvenLocked(args);
  if (!user.pinHash) throw seeOther("/create-husband");
  await noteCovered(args);
  return { forgot: forgotPin(args.request), triesSpent: await needsPassword(args.context.ctx, sessionId) };
}

export async function action(args: ActionFunctionArgs) {
  const { ctx } = args.context;
  const session = await requireSessionEvenLocked(args);
  const { text, fields } = await postedForm(args);
  if (!session.user.pinHash) return handleButton(args, async () => seeOther("/settings/pin"));
  if (text("intent") === "lock")
    return handleButton(args, () => lockNow(ctx, session).then(() => seeOther("/lock")));
  if (!fields.has("password")) {
    return submit(args, z.object({ pin: pinField }), async ({ pin }) => {
      await unlockWithPin(ctx, session, pin);
      return backFromLock(args);
    });
  }
  return submit(
    args,
    z.object({ password: z.string("Please enter your password") }),
    async ({ password }) => {
      await unlockWithPassword(ctx, session, password);
      if (!forgotPin(args.request)) return backFromLock(args);
      return redirectWithNotice(args, "/settings/pin", "Unlocked. You can choose a new PIN, or remove it.");
    },
  );
}

export default function LockRoute() {
  return <LockScreen {...useLoaderData<typeof loader>()} />;
}
