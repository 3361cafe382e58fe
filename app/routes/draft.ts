import { type ActionFunctionArgs, json } from "@remix-run/node";
import { holdIfSignedOut, saveTyped } from "~/http/creation";
import { handleButton } from "~/http/forms";
import { requireMember } from "~/http/guards";
import { seeOther } from "~/http/redirects";

export const loader = () => seeOther("/create-husband");

/** Saves the form for creating or editing him, as the user types. */
export async function action(args: ActionFunctionArgs) {
  await holdIfSignedOut(args);
  const user = await requireMember(args);
  await handleButton(args, (form) => saveTyped(args, user, form));
  return json({});
}
