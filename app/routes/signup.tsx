import { type LoaderFunctionArgs, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { emailField, FILL_IN_ALL, newPasswordFields } from "~/domain/accounts/fields";
import { confirmsEmail, SIGNUPS_CLOSED, signUp } from "~/domain/accounts/sign-up";
import { TEXT_LIMITS } from "~/domain/limits";
import { textField } from "~/domain/text";
import { onceOnly, submit } from "~/http/forms";
import { redirectWithNotice } from "~/http/redirects";
import { currentUser, logIn } from "~/http/session";
import { Signup } from "~/ui/accounts/signup";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Create Account" };

export async function loader(args: LoaderFunctionArgs) {
  if (await currentUser(args)) throw redirect("/create-husband");
  return { closed: args.context.ctx.settings.SIGNUPS === "closed" ? SIGNUPS_CLOSED : undefined };
}

export const action = onceOnly(async (args) => {
  const { ctx, address } = args.context;
  const schema = newPasswordFields.safeExtend({
    fullName: textField("Full name", TEXT_LIMITS.name).refine((name) => name !== "", FILL_IN_ALL),
    email: emailField(),
  });
  return submit(args, schema, async (form) => {
    const user = await signUp(ctx, form, address);
    if (confirmsEmail(ctx)) {
      const notice = `Account created successfully! Please check your email to confirm your account. We wrote to ${user.email}.`;
      return redirectWithNotice(args, "/auth/resend", notice);
    }
    await logIn(args, user);
    return redirectWithNotice(args, "/create-husband", "Account created successfully!");
  });
});

export default function SignupRoute() {
  return <Signup {...useLoaderData<typeof loader>()} />;
}
