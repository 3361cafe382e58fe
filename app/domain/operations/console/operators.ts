import { Secret, TOTP } from "otpauth";
import { HOUR, later } from "~/platform/clock";
import { passwordMatches } from "../../accounts/secrets";
import type { User } from "../../accounts/user";
import type { Context } from "../../context";
import { Refusal } from "../../refusal";
import { onUser, type SupportCase } from "../support/actions";
import { consoleOperator, recordAction } from "../support/record";

const OPEN_FOR = HOUR;

interface SignedIn {
  user: User;
  sessionId: string;
}

/** The key is shown only here, so a stolen password cannot enrol an app of its own. Asking again replaces it. */
export async function appointOperator(ctx: Context, asked: SupportCase) {
  const { db, clock, settings } = ctx;
  const { id: userId, email } = await onUser(ctx, asked, "let into the console");
  const secret = new Secret({ size: 20 });
  const replaced = await db.$transaction(async (tx) => {
    const { count } = await tx.operator.deleteMany({ where: { userId } });
    await tx.operator.create({ data: { userId, codeKey: secret.base32, createdAt: clock.now() } });
    return count > 0;
  });
  const address = new TOTP({ issuer: settings.APP_NAME, label: email, secret }).toString();
  return { email, key: secret.base32, address, replaced };
}

export async function revokeOperator(ctx: Context, asked: SupportCase): Promise<string> {
  const { id: userId, email } = await onUser(ctx, asked, "shut out of the console");
  const { count } = await ctx.db.operator.deleteMany({ where: { userId } });
  return `${email} ${count ? "is no longer" : "was not"} an operator.`;
}

/** Undefined for anyone who is not an operator, and for one whose account is locked. */
export async function consoleState({ db, clock }: Context, { user, sessionId }: SignedIn) {
  const operator = user.lock ? null : await db.operator.findUnique({ where: { userId: user.id } });
  if (!operator) return undefined;
  return operator.sessionId === sessionId && Number(operator.openUntil) > +clock.now() ? "open" : "closed";
}

/** What concerns no one account is recorded on the operator's own. */
export function recordOwnAction(ctx: Context, { id }: User, action: string): Promise<void> {
  return recordAction(ctx, id, action, consoleOperator(id));
}

/** The 30-second step that the code belongs to. One step either way allows for a phone's clock. */
function stepOf(codeKey: string, typed: string, now: Date): number | undefined {
  const token = typed.normalize("NFKC").replace(/[\s-]/g, "");
  if (!/^\d{6}$/.test(token)) return undefined;
  const codes = new TOTP({ secret: codeKey });
  const drift = codes.validate({ token, timestamp: +now, window: 1 });
  return drift === null ? undefined : codes.counter({ timestamp: +now }) + drift;
}

/** Opens the console in this session, and closes it in any other. */
export async function enterConsole(
  ctx: Context,
  signedIn: SignedIn,
  { password, code }: { password: string; code: string },
): Promise<void> {
  const { db, clock, rates } = ctx;
  const { user, sessionId } = signedIn;
  const userId = user.id;
  await rates.take("console", userId);
  const operator = await db.operator.findUnique({ where: { userId } });
  const step = operator ? stepOf(operator.codeKey, code, clock.now()) : undefined;
  if (!(await passwordMatches(user.passwordHash, password)) || step === undefined) {
    await recordOwnAction(ctx, user, "fail to enter the console");
    throw new Refusal("The password or the code is wrong.", "wrong-login");
  }
  const { count } = await db.operator.updateMany({
    where: { userId, lastStep: { lt: step } },
    data: { lastStep: step, sessionId, openUntil: later(clock.now(), OPEN_FOR) },
  });
  if (count) await recordOwnAction(ctx, user, "enter the console");
  // The second half of a double tap finds its code spent, and the console open.
  else if ((await consoleState(ctx, signedIn)) !== "open") {
    await recordOwnAction(ctx, user, "fail to enter the console");
    throw Refusal.of("code", "That code has been used. Please wait for the next one.", "wrong-login");
  }
  await rates.forget("console", userId);
}

export async function leaveConsole(ctx: Context, { user, sessionId }: SignedIn): Promise<void> {
  const { count } = await ctx.db.operator.updateMany({
    where: { userId: user.id, sessionId },
    data: { sessionId: null, openUntil: null },
  });
  if (count) await recordOwnAction(ctx, user, "leave the console");
}
