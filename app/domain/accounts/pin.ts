import { z } from "zod";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { openFrom, timeLeftMs } from "./idle";
import { IDLE_TIMES, MOST_PIN_TRIES } from "./pin-options";
import { hashPassword, passwordMatches } from "./secrets";
import { requirePassword } from "./sign-in";
import type { User } from "./user";

type SignedIn = { user: User; sessionId: string };

const PIN_SHAPE = "A PIN is 4 to 8 digits, from 0 to 9";
const NEEDS_PASSWORD = "That was too many wrong PINs. Please enter your password.";

export const pinField = z
  .string("Please enter a PIN")
  .transform((typed) => typed.normalize("NFKC").replace(/\s/g, ""))
  .pipe(z.string().regex(/^\d{4,8}$/, PIN_SHAPE));

export const idleField = z
  .enum(Object.keys(IDLE_TIMES), "Please choose when to lock")
  .transform(Number)
  .optional();

/** Sets the PIN, the idle time or both. Browsers that are open stay so for that time, and locked ones stay locked. */
export async function savePin(ctx: Context, { id: userId }: User, form: { pin?: string; minutes?: number }) {
  const pinHash = form.pin && (await hashPassword(form.pin));
  await ctx.db.$transaction(async (tx) => {
    const before = await tx.user.findUniqueOrThrow({ where: { id: userId } });
    const user = await tx.user.update({ where: { id: userId }, data: { pinHash, pinMinutes: form.minutes } });
    if (!user.pinHash) return;
    const openUntil = openFrom(ctx.clock.now(), user);
    for (const session of await tx.session.findMany({ where: { userId } })) {
      if (timeLeftMs(ctx, { ...session, pinHash: before.pinHash }) === 0) continue;
      await tx.session.update({ where: { id: session.id }, data: { openUntil, pinTries: 0 } });
      ctx.presence.setOpenUntil(session.id, openUntil);
    }
  });
}

export async function removePin({ db, presence }: Context, { id: userId }: User): Promise<void> {
  await db.user.update({ where: { id: userId }, data: { pinHash: null } });
  for (const { id } of await db.session.findMany({ where: { userId } })) presence.forget(id);
}

export async function setPlainLook({ db }: Context, { id }: User, plainLook: boolean): Promise<void> {
  await db.user.update({ where: { id }, data: { plainLook } });
}

export async function lockNow({ db, presence, live }: Context, { user, sessionId }: SignedIn): Promise<void> {
  if (!user.pinHash) return;
  // Memory comes first, since it locks even when the disk is full.
  presence.setOpenUntil(sessionId, new Date(0));
  const companion = await db.companion.findUnique({ where: { userId: user.id }, select: { id: true } });
  // Open chats then look again, and this session's find that they must end.
  if (companion) live.changed(companion.id);
  await db.session.updateMany({ where: { id: sessionId }, data: { openUntil: null } });
}

export async function needsPassword({ db }: Context, sessionId: string): Promise<boolean> {
  return (await db.session.count({ where: { id: sessionId, pinTries: { gte: MOST_PIN_TRIES } } })) > 0;
}

async function open({ db, presence, clock }: Context, { user, sessionId }: SignedIn): Promise<void> {
  const openUntil = openFrom(clock.now(), user);
  await db.session.updateMany({ where: { id: sessionId }, data: { openUntil, pinTries: 0 } });
  if (user.pinHash) presence.setOpenUntil(sessionId, openUntil);
}

export async function unlockWithPin(ctx: Context, session: SignedIn, pin: string): Promise<void> {
  // A try is counted before it is checked, so that guesses sent all at once get no more than their share.
  const [counted] = await ctx.db.session.updateManyAndReturn({
    where: { id: session.sessionId, pinTries: { lt: MOST_PIN_TRIES } },
    data: { pinTries: { increment: 1 } },
  });
  if (counted && (await passwordMatches(session.user.pinHash ?? "", pin))) return open(ctx, session);
  const left = MOST_PIN_TRIES - (counted?.pinTries ?? MOST_PIN_TRIES);
  if (left > 0)
    throw Refusal.of(
      "pin",
      `That is not your PIN. ${left} ${left === 1 ? "try" : "tries"} left.`,
      "wrong-login",
    );
  await lockNow(ctx, session);
  throw new Refusal(NEEDS_PASSWORD, "wrong-login");
}

export async function unlockWithPassword(ctx: Context, session: SignedIn, password: string): Promise<void> {
  await requirePassword(ctx, session.user, password).catch((error) => {
    const wrong = error instanceof Refusal && error.fields.currentPassword;
    throw wrong ? Refusal.of("password", "That is not your password", "wrong-login") : error;
  });
  await open(ctx, session);
}
