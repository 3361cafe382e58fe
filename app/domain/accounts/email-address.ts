import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import { enqueue, type RunningJob } from "../jobs";
import { Refusal } from "../refusal";
import { queueLink, spendLink } from "./email-links";
import { lockUnderage } from "./lock";
import { isMarked, mark } from "./marks";
import { type Credentials, requirePassword, userWithCredentials } from "./sign-in";
import { confirmsEmail, requireFreeEmail } from "./sign-up";
import type { User } from "./user";

export async function takeEmailRate({ rates }: Context, email: string, address: string): Promise<void> {
  await rates.take("emailsFromAddress", address);
  await rates.take("email", email);
}

/** Marks follow the account both ways, so that a new address sheds neither a lock nor a used preview. */
async function moveTo(tx: Queries, userId: string, email: string, confirmedAt: Date | null, now: Date) {
  const before = await tx.user.findUniqueOrThrow({ where: { id: userId } });
  await requireFreeEmail(tx, email);
  const user = await tx.user.update({
    where: { id: userId },
    data: { email, emailConfirmedAt: confirmedAt },
  });
  await tx.emailToken.deleteMany({ where: { userId } });
  // An address that was mistyped at signup is a stranger's.
  if (before.emailConfirmedAt || before.termsVersion)
    await enqueue(tx, { kind: "accounts.email-changed", subject: before.email });
  if (await isMarked(tx, "preview", before.email)) await mark(tx, "preview", email, now);
  if (user.lock === "underage" || (await isMarked(tx, "underage", email))) await lockUnderage(tx, user, now);
}

export async function tellOldAddress({ services, settings }: Context, job: RunningJob): Promise<void> {
  const { APP_NAME, SUPPORT_EMAIL } = settings;
  await services.mailer?.send({
    to: job.subject,
    subject: `Your email for ${APP_NAME} was changed`,
    text: `Your account now uses another email address, and no longer this one.\n\nIf you did not change it, please write to ${SUPPORT_EMAIL} at once.`,
  });
}

export function confirmEmail({ db, clock }: Context, secret: string) {
  const now = clock.now();
  return db.$transaction(async (tx) => {
    const link = await spendLink(tx, secret, ["signup", "change"], now);
    if (link.purpose === "change") await moveTo(tx, link.userId, link.email, now, now);
    const user = await tx.user.update({ where: { id: link.userId }, data: { emailConfirmedAt: now } });
    return { user, purpose: link.purpose };
  });
}

/** Says nothing about whether the address has an account. */
export async function resendConfirmation(ctx: Context, email: string, address: string): Promise<void> {
  await takeEmailRate(ctx, email, address);
  await ctx.db.$transaction(async (tx) => {
    const user = await tx.user.findFirst({ where: { email, emailConfirmedAt: null } });
    if (user) await queueLink(tx, { userId: user.id, purpose: "signup", email }, ctx.clock.now());
  });
}

/** For someone who mistyped their address at signup, and so cannot log in to change it. */
export async function correctEmail(ctx: Context, form: Credentials & { newEmail: string }, address: string) {
  const user = await userWithCredentials(ctx, form, address);
  if (user.emailConfirmedAt)
    throw new Refusal("This account is already confirmed. Log in, then open Settings.");
  await takeEmailRate(ctx, form.newEmail, address);
  const now = ctx.clock.now();
  await ctx.db.$transaction(async (tx) => {
    await requireFreeEmail(tx, form.newEmail, "newEmail");
    await moveTo(tx, user.id, form.newEmail, null, now);
    await queueLink(tx, { userId: user.id, purpose: "signup", email: form.newEmail }, now);
  });
}

export async function changeEmail(
  ctx: Context,
  user: User,
  { email, currentPassword }: { email: string; currentPassword: string },
  address: string,
): Promise<"changed" | "link-sent"> {
  await requirePassword(ctx, user, currentPassword);
  await takeEmailRate(ctx, email, address);
  const now = ctx.clock.now();
  return ctx.db.$transaction(async (tx) => {
    if (!confirmsEmail(ctx)) {
      await moveTo(tx, user.id, email, null, now);
      return "changed";
    }
    await requireFreeEmail(tx, email);
    await queueLink(tx, { userId: user.id, purpose: "change", email }, now);
    return "link-sent";
  });
}
