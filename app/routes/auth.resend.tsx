import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/node";
import { z } from "zod";
import { correctEmail, resendConfirmation } from "~/domain/accounts/email-address";
import { emailField, passwordField } from "~/domain/accounts/fields";
import { confirmsEmail } from "~/domain/accounts/sign-up";
import { postedForm, submit } from "~/http/forms";
import { redirectWithNotice } from "~/http/redirects";
import { Resend } from "~/ui/accounts/resend";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Confirm your email" };

export const loader = ({ context }: LoaderFunctionArgs) =>
  confirmsEmail(context.ctx) ? null : redirect("/login");

export async function action(args: ActionFunctionArgs) {
  const { ctx, address } = args.context;
  if ((await postedForm(args)).text("intent") === "correct") {
    const schema = z.object({ email: emailField(), password: passwordField, newEmail: emailField() });
    return submit(args, schema, async (form) => {
      await correctEmail(ctx, form, address);
      return redirectWithNotice(
        args,
        "/auth/resend",
        `We have sent a new link to the corrected address, ${form.newEmail}.`,
      );
    });
  }
  return submit(
    args,
    z.object({ email: emailField("Please enter your email address") }),
    async ({ email }) => {
      await resendConfirmation(ctx, email, address);
      return redirectWithNotice(
        args,
        "/auth/resend",
        `If that address is waiting to be confirmed, a new link is on its way to ${email}.`,
      );
    },
  );
}

export default Resend;
