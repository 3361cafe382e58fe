import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { emailField } from "~/domain/accounts/fields";
import { noResetByEmail, requestReset } from "~/domain/accounts/password";
import { submit } from "~/http/forms";
import { redirectWithNotice } from "~/http/redirects";
import { ForgotPassword } from "~/ui/accounts/forgot-password";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Reset Password" };

export const loader = ({ context }: LoaderFunctionArgs) => ({ obstacle: noResetByEmail(context.ctx) });

export function action(args: ActionFunctionArgs) {
  return submit(
    args,
    z.object({ email: emailField("Please enter your email address") }),
    async ({ email }) => {
      await requestReset(args.context.ctx, email, args.context.address);
      return redirectWithNotice(args, "/login", "Password reset link has been sent to your email");
    },
  );
}

export default function ForgotPasswordRoute() {
  return <ForgotPassword {...useLoaderData<typeof loader>()} />;
}
