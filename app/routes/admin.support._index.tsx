import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { z } from "zod";
import { findUserId } from "~/domain/operations/support/find";
import { requireConsole } from "~/http/console";
import { submit } from "~/http/forms";
import { seeOther } from "~/http/redirects";
import { FindAccount } from "~/ui/console/find-account";
import { consoleScreen } from "~/ui/console/frame";

export const handle = consoleScreen("Support");

export const loader = (args: LoaderFunctionArgs) => requireConsole(args).then(() => null);

/** A form that posts, so that no email address or phone number is left in the browser's history. */
export async function action(args: ActionFunctionArgs) {
  await requireConsole(args);
  return submit(args, z.object({ who: z.string("Please say whom to look for") }), async ({ who }) =>
    seeOther(`/admin/support/${await findUserId(args.context.ctx.db, who)}`),
  );
}

export default FindAccount;
