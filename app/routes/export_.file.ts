import type { ActionFunctionArgs } from "@remix-run/node";
import { exportLinkOwner } from "~/domain/accounts/email-links";
import { sendExport } from "~/http/export";
import { handleButton } from "~/http/forms";
import { seeOther } from "~/http/redirects";

export const loader = () => seeOther("/export/link");

export function action(args: ActionFunctionArgs) {
  return handleButton(args, async (form) => {
    const user = await exportLinkOwner(args.context.ctx, form.text("token") ?? "");
    return user ? sendExport(args, user) : seeOther("/export/link");
  });
}
