import { Authenticator } from "remix-auth";
import { FormStrategy } from "remix-auth-form";
import { type Credentials, signIn } from "~/domain/accounts/sign-in";
import type { User } from "~/domain/accounts/user";
import type { Args } from "./cookies";

/** The request's own body has been read by now, so the strategy gets the validated fields. */
export function authenticate({ request, context }: Args, credentials: Credentials): Promise<User> {
  const byPassword = new FormStrategy(({ form }) =>
    signIn(
      context.ctx,
      { email: String(form.get("email")), password: String(form.get("password")) },
      context.address,
    ),
  );
  const body = new URLSearchParams({ ...credentials });
  return new Authenticator<User>()
    .use(byPassword, "password")
    .authenticate("password", new Request(request.url, { method: "POST", body }));
}
