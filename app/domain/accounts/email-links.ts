import { DAY, HOUR, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { EmailToken } from "~/platform/database/generated/client";
import type { EmailPurpose } from "~/platform/database/generated/enums";
import type { Context } from "../context";
import { enqueue, type RunningJob } from "../jobs";
import { Refusal } from "../refusal";
import { hashSecret, newSecret } from "./secrets";

export const INVALID_LINK = "Invalid confirmation link. Please try logging in manually.";

const LINKS = {
  signup: { life: DAY, lasts: "24 hours", subject: "Confirm your email", ask: "confirm your email address" },
  change: { life: DAY, lasts: "24 hours", subject: "Confirm your new email", ask: "use this email address" },
  recovery: { life: HOUR, lasts: "one hour", subject: "Reset your password", ask: "choose a new password" },
  export: { life: DAY, lasts: "24 hours", subject: "Download your data", ask: "download all your data" },
} satisfies Record<EmailPurpose, unknown>;

/** A new link replaces the user's earlier one for the same purpose. */
export async function createLink(
  tx: Queries,
  link: Pick<EmailToken, "userId" | "purpose" | "email">,
  now: Date,
) {
  await tx.emailToken.deleteMany({ where: { userId: link.userId, purpose: link.purpose } });
  return tx.emailToken.create({ data: { ...link, expiresAt: later(now, LINKS[link.purpose].life) } });
}

export async function queueLink(...args: Parameters<typeof createLink>): Promise<void> {
  await enqueue(args[0], { kind: "accounts.email-link", subject: (await createLink(...args)).id });
}

/** Gives the link its secret, which is never stored. */
export async function linkAddress({ db, settings }: Context, link: EmailToken): Promise<string> {
  const secret = newSecret();
  await db.emailToken.updateMany({ where: { id: link.id }, data: { secretHash: hashSecret(secret) } });
  if (link.purpose === "export") return `${settings.APP_URL}/export/link?token=${secret}`;
  return `${settings.APP_URL}/auth/callback?type=${link.purpose}&token=${secret}`;
}

export async function emailLink(ctx: Context, job: RunningJob): Promise<void> {
  const link = await ctx.db.emailToken.findUnique({ where: { id: job.subject } });
  if (!link) return;
  const { subject, ask, lasts } = LINKS[link.purpose];
  const { APP_NAME, SUPPORT_EMAIL } = ctx.settings;
  await ctx.services.mailer?.send({
    to: link.email,
    subject: `${subject} for ${APP_NAME}`,
    text: [
      `Open this link to ${ask}:`,
      await linkAddress(ctx, link),
      `It works ${link.purpose === "export" ? "" : "once, "}for ${lasts}. If you did not ask for it, you can ignore this email.`,
      `${APP_NAME} · ${SUPPORT_EMAIL}`,
    ].join("\n\n"),
  });
}

export function findLink(db: Queries, secret: string, now: Date) {
  return db.emailToken.findFirst({ where: { secretHash: hashSecret(secret), expiresAt: { gt: now } } });
}

export async function spendLink(tx: Queries, secret: string, purposes: EmailPurpose[], now: Date) {
  const link = await findLink(tx, secret, now);
  if (!link || !purposes.includes(link.purpose)) throw new Refusal(INVALID_LINK);
  // Links sent to an earlier address, or before a new password, must die with it.
  await tx.emailToken.deleteMany({ where: { userId: link.userId } });
  return link;
}

export async function linkPurpose({ db, clock }: Context, secret: string) {
  const purpose = (await findLink(db, secret, clock.now()))?.purpose;
  // A link to an export has an address of its own.
  return purpose === "export" ? undefined : purpose;
}

/** The link is not spent, so that a download that breaks off can be tried again. */
export async function exportLinkOwner({ db, clock }: Context, secret: string) {
  const link = await findLink(db, secret, clock.now());
  return link?.purpose === "export" ? db.user.findUnique({ where: { id: link.userId } }) : null;
}
