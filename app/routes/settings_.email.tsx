import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { changeEmail } from "~/domain/accounts/email-address";
import { emailField, FILL_IN_ALL } from "~/domain/accounts/fields";
import { onceOnly, submit } from "~/http/forms";
import { requireUser } from "~/http/guards";
import { redirectWithNotice } from "~/http/redirects";
import { ChangeEmail } from "~/ui/settings/credentials";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Change your email" };

const NOTICES = {
  changed: () => "Your email has been changed.",
  "link-sent": (email: string) =>
    `We have sent a link to the new address, ${email}. Your email changes when you open it.`,
};

export const loader = async (args: LoaderFunctionArgs) => ({ email: (await requireUser(args)).email });

export const action = onceOnly(async (args) => {
  const { ctx, address } = args.context;
  const user = await requireUser(args);
  return submit(
    args,
    z.object({ email: emailField(), currentPassword: z.string(FILL_IN_ALL) }),
    async (form) =>
      redirectWithNotice(args, "/settings", NOTICES[await changeEmail(ctx, user, form, address)](form.email)),
  );
});

export default function ChangeEmailRoute() {
  return <ChangeEmail {...useLoaderData<typeof loader>()} />;
}
