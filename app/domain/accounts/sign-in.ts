import type { Context } from "../context";
import { Refusal } from "../refusal";
import { hashPassword, passwordMatches } from "./secrets";
import { confirmsEmail } from "./sign-up";
import type { User } from "./user";

export const UNCONFIRMED = "Please check your email and confirm your account before logging in.";

export interface Credentials {
  email: string;
  password: string;
}

export async function userWithCredentials(ctx: Context, { email, password }: Credentials, address: string) {
  // Keyed by address too, so that a stranger's guesses cannot lock the owner out.
  const attempts = `${address} ${email}`;
  await ctx.rates.take("signInsFromAddress", address);
  await ctx.rates.take("signIn", attempts);

  const user = await ctx.db.user.findUnique({ where: { email } });
  // An unknown address takes as long as a wrong password.
  if (!user) await hashPassword(password);
  if (!user || !(await passwordMatches(user.passwordHash, password))) {
    throw new Refusal(
      "Invalid email or password. Please check your credentials and try again.",
      "wrong-login",
    );
  }
  await ctx.rates.forget("signIn", attempts);
  return user;
}

export async function signIn(ctx: Context, credentials: Credentials, address: string): Promise<User> {
  const user = await userWithCredentials(ctx, credentials, address);
  // Terms are recorded at a sign-in, so an account that has them was let in before confirmation was asked for.
  const wasLetIn = user.emailConfirmedAt !== null || user.termsVersion !== null;
  if (confirmsEmail(ctx) && !wasLetIn) throw new Refusal(UNCONFIRMED, "forbidden");
  return user;
}

export async function requirePassword(ctx: Context, user: User, password: string): Promise<void> {
  await ctx.rates.take("signIn", user.id);
  if (!(await passwordMatches(user.passwordHash, password))) {
    throw Refusal.of("currentPassword", "That is not your current password");
  }
  await ctx.rates.forget("signIn", user.id);
}
