import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { tally } from "../tally";
import { queueLink } from "./email-links";
import { isMarked } from "./marks";
import { hashPassword } from "./secrets";
import type { User } from "./user";

export const SIGNUPS_CLOSED = "Account creation is temporarily disabled. Please try again later.";

export function confirmsEmail({ services, settings }: Context): boolean {
  return services.mailer !== undefined && settings.CONFIRM_EMAIL === "on";
}

export async function requireFreeEmail(db: Queries, email: string, field = "email"): Promise<void> {
  if (await db.user.count({ where: { email } })) {
    throw Refusal.of(field, "An account with this email already exists. Please log in instead.", "conflict");
  }
}

export async function signUp(
  ctx: Context,
  { fullName, email, password }: { fullName: string; email: string; password: string },
  address: string,
): Promise<User> {
  if (ctx.settings.SIGNUPS === "closed") throw new Refusal(SIGNUPS_CLOSED, "forbidden");
  await ctx.rates.take("signup", address);
  const passwordHash = await hashPassword(password);
  const now = ctx.clock.now();
  return ctx.db.$transaction(async (tx) => {
    await requireFreeEmail(tx, email);
    const lock = (await isMarked(tx, "underage", email)) ? "underage" : null;
    const user = await tx.user.create({ data: { fullName, email, passwordHash, lock, createdAt: now } });
    await tally(tx, "signedUp", now);
    if (confirmsEmail(ctx)) await queueLink(tx, { userId: user.id, purpose: "signup", email }, now);
    return user;
  });
}
