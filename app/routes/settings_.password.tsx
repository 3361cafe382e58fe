import type { LoaderFunctionArgs } from "@remix-run/node";
import { z } from "zod";
import { FILL_IN_ALL, newPasswordFields } from "~/domain/accounts/fields";
import { changePassword } from "~/domain/accounts/password";
import { onceOnly, submit } from "~/http/forms";
import { requireSession } from "~/http/guards";
import { redirectWithNotice } from "~/http/redirects";
import { ChangePassword } from "~/ui/settings/credentials";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Change your password" };

export const loader = (args: LoaderFunctionArgs) => requireSession(args).then(() => null);

export const action = onceOnly(async (args) => {
  const session = await requireSession(args);
  return submit(
    args,
    newPasswordFields.safeExtend({ currentPassword: z.string(FILL_IN_ALL) }),
    async (form) => {
      await changePassword(args.context.ctx, session, form);
      return redirectWithNotice(args, "/settings", "Your password has been changed.");
    },
  );
});

export default ChangePassword;
