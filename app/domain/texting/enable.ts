import { randomInt } from "node:crypto";
import { later, MINUTE, SECOND } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { requireUnlocked } from "../accounts/lock";
import { identityHash } from "../accounts/marks";
import type { User } from "../accounts/user";
import { quotasOf } from "../billing/access";
import { alreadyComing } from "../billing/coming";
import { balanceOf } from "../billing/ledger";
import { planWith } from "../billing/plans";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { findPhone } from "./find-phone";
import { formatNumber, readNumber } from "./number";
import { isOptedOut } from "./opt-out";
import { queueText } from "./outbox";
import { recordOutcome } from "./outcome";
import { transmit } from "./transmit";
import { CHECK_NUMBER, codeText, consentWording, TRY_AGAIN, textStartAdvice, welcomeText } from "./wording";

const CODE_LIFETIME = 10 * MINUTE;
const MOST_WRONG_TRIES = 5;

export const NEEDS_PLAN = `SMS comes with the ${planWith("texts")}, or as an add-on to the Basic Plan.`;

export const textsComing = ({ db, clock }: Context, user: User) =>
  alreadyComing(db, user, clock.now(), (access) => quotasOf(access).texts);

async function requireSms(ctx: Context, { user }: Couple) {
  const { db, clock, settings, services } = ctx;
  if (!services.sms) throw new Refusal("SMS is not available here.", "missing");
  requireUnlocked(settings, user);
  if (!(await balanceOf(db, user, "texts", clock.now())))
    throw new Refusal((await textsComing(ctx, user)) ?? NEEDS_PLAN, "needs-plan");
  return services.sms;
}

async function switchOn(
  { clock, settings }: Context,
  tx: Queries,
  { user, companion }: Couple,
  number: string,
) {
  const now = clock.now();
  const companionId = companion.id;
  const numberHash = await identityHash(tx, number);
  const phone = await tx.phone.upsert({
    where: { companionId },
    create: { companionId, number, numberHash, verifiedAt: now },
    update: { number, numberHash, verifiedAt: now, enabled: true },
  });
  await tx.phoneCode.deleteMany({ where: { companionId } });
  await tx.smsConsent.create({ data: { userId: user.id, wording: consentWording(settings), agreedAt: now } });
  if (!phone.discreet) await queueText(tx, phone, { kind: "service", body: welcomeText(settings) }, now);
}

async function issueCode({ db, clock }: Context, companionId: string, number: string) {
  const now = clock.now();
  const code = String(randomInt(1_000_000)).padStart(6, "0");
  return db.$transaction(async (tx) => {
    const codeHash = await identityHash(tx, `${companionId}:${code}`);
    const pending = { companionId, number, codeHash, wrongTries: 0, expiresAt: later(now, CODE_LIFETIME) };
    await tx.phoneCode.upsert({ where: { companionId }, create: pending, update: pending });
    const text = await tx.text.create({
      data: { companionId, number, kind: "code", state: "sending", createdAt: now },
    });
    return { code, reference: text.id };
  });
}

/** Texts a code to the number, unless the user has proved it before. */
export async function enableSms(
  ctx: Context,
  couple: Couple,
  typed: string,
): Promise<"enabled" | "codeSent"> {
  const { db, settings } = ctx;
  const companionId = couple.companion.id;
  const sms = await requireSms(ctx, couple);
  const read = readNumber(typed, settings.SMS_COUNTRIES);
  if ("problem" in read) throw Refusal.of("phone", read.problem);
  const { number } = read;
  await ctx.rates.take("code", couple.user.id);
  const blocked = new Refusal(textStartAdvice(formatNumber(sms.number)), "conflict");
  if (await isOptedOut(db, number)) throw blocked;

  const known = await db.phone.findUnique({ where: { companionId, number } });
  if (known?.enabled === false) await db.$transaction((tx) => switchOn(ctx, tx, couple, number));
  if (known) return "enabled";

  await ctx.rates.take("code", number);
  const { code, reference } = await issueCode(ctx, companionId, number);
  const text = {
    to: number,
    body: codeText(settings, code),
    reference,
    validSeconds: CODE_LIFETIME / SECOND,
  };
  const outcome = await transmit(ctx, sms, text);
  // After a timeout the code may well arrive, so it counts as sent.
  if (outcome === "unavailable") await recordOutcome(ctx, reference, { state: "failed", fault: "provider" });
  else if (outcome.state !== "failed") return "codeSent";
  else if (outcome.fault === "optedOut") throw blocked;
  else if (outcome.fault === "badNumber") throw Refusal.of("phone", CHECK_NUMBER);
  throw new Refusal(TRY_AGAIN, "unavailable");
}

export async function confirmCode(ctx: Context, couple: Couple, typed: string): Promise<void> {
  const sms = await requireSms(ctx, couple);
  const companionId = couple.companion.id;
  const code = typed.normalize("NFKC").replace(/\D/g, "");
  if (code.length !== 6) throw Refusal.of("code", "Please enter the six digits from the text");

  // A problem is returned, since throwing would roll back the count of wrong tries.
  const problem = await ctx.db.$transaction(async (tx) => {
    const pending = await tx.phoneCode.findUnique({ where: { companionId } });
    // A second press of the button finds the work done.
    if (!pending && (await tx.phone.count({ where: { companionId, enabled: true } }))) return undefined;
    if (!pending || pending.expiresAt <= ctx.clock.now())
      return "That code has expired. Please ask for a new one.";
    if (pending.wrongTries >= MOST_WRONG_TRIES) return "Too many wrong codes. Please ask for a new one.";
    if (pending.codeHash !== (await identityHash(tx, `${companionId}:${code}`))) {
      await tx.phoneCode.update({ where: { companionId }, data: { wrongTries: { increment: 1 } } });
      return "That code is not right. Please check the text and try again.";
    }
    const { number } = pending;
    if (await isOptedOut(tx, number)) return textStartAdvice(formatNumber(sms.number));
    // Only now, to whoever holds the phone: said earlier, it would tell anyone whose number has an account.
    const linked = await findPhone(tx, number);
    if (linked && linked.companionId !== companionId) {
      if (linked.enabled)
        return "This number is already linked to another account. Turn SMS off there first.";
      await tx.phone.deleteMany({ where: { companionId: linked.companionId } });
    }
    await switchOn(ctx, tx, couple, number);
  });
  if (problem) throw Refusal.of("code", problem);
}

/** The number that is waiting for its code, and whether that code failed to arrive. */
export async function awaitedCode({ db }: Context, companionId: string) {
  const pending = await db.phoneCode.findUnique({ where: { companionId } });
  if (!pending) return undefined;
  const text = await db.text.findFirst({ where: { companionId, kind: "code" }, orderBy: { id: "desc" } });
  return { number: formatNumber(pending.number), undelivered: text?.state === "failed" };
}
