import { Authenticator } from "remix-auth";
import { Strategy } from "remix-auth/strategy";
import { z } from "zod";
import { emailField, passwordField } from "~/domain/accounts/fields";
import { type Credentials, signIn } from "~/domain/accounts/sign-in";
import type { User } from "~/domain/accounts/user";
import { requireToken } from "./anti-forgery";
import type { Args } from "./cookies";
import { postedForm } from "./forms";

export const credentialsSchema = z.object({ email: emailField(), password: passwordField });

/** remix-auth-form would read a body of any size, so this goes through our own reader. */
class PasswordStrategy extends Strategy<User, Credentials> {
  name = "password";

  constructor(private readonly context: Args["context"]) {
    super((credentials) => signIn(context.ctx, credentials, context.address));
  }

  async authenticate(request: Request): Promise<User> {
    const args = { request, context: this.context };
    const form = await postedForm(args);
    await requireToken(args, form);
    return this.verify(credentialsSchema.parse(Object.fromEntries(form.fields)));
  }
}

export function authenticate({ request, context }: Args): Promise<User> {
  return new Authenticator<User>().use(new PasswordStrategy(context)).authenticate("password", request);
}
