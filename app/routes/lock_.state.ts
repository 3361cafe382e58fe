import { type ActionFunctionArgs, json, type LoaderFunctionArgs } from "@remix-run/node";
import { forScript } from "~/http/for-script";
import { handleButton } from "~/http/forms";
import { requireSession } from "~/http/guards";
import { DAY, MINUTE } from "~/platform/clock";

const openFor = (milliseconds: number) => json({ openForMs: Math.min(milliseconds, DAY) });

/** Tells an open page how long it has left, without counting as activity. */
export const loader = (args: LoaderFunctionArgs) =>
  forScript(async () => openFor((await requireSession(args)).openForMs));

/** A page's word that it is in use. Like any form, it counts as activity. */
export const action = (args: ActionFunctionArgs) =>
  forScript(async () => {
    const { user } = await requireSession(args);
    return handleButton(args, async () => openFor(user.pinHash ? user.pinMinutes * MINUTE : DAY));
  });
