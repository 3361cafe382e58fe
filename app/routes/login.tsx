import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { confirmsEmail } from "~/domain/accounts/sign-up";
import { authenticate, credentialsSchema } from "~/http/authenticator";
import { handleButton, postedForm, submit } from "~/http/forms";
import { redirectWithNotice, seeOther } from "~/http/redirects";
import { currentUser, logIn } from "~/http/session";
import { Login } from "~/ui/accounts/login";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Login" };

export async function loader(args: LoaderFunctionArgs) {
  return { signedInAs: (await currentUser(args))?.email, confirmsEmail: confirmsEmail(args.context.ctx) };
}

export async function action(args: ActionFunctionArgs) {
  // remix-auth must be the first to read the request. `submit` then words whatever went wrong.
  const user = authenticate(args);
  await Promise.allSettled([user]);
  if ((await postedForm(args)).text("intent") === "continue") {
    return handleButton(args, async () =>
      (await currentUser(args))
        ? seeOther("/create-husband")
        : redirectWithNotice(args, "/login", "Failed to continue. Please try logging in again.", "bad"),
    );
  }
  return submit(args, credentialsSchema, async () => {
    await logIn(args, await user);
    return seeOther("/create-husband");
  });
}

export default function LoginRoute() {
  return <Login {...useLoaderData<typeof loader>()} />;
}
