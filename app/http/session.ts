import { describeDevice } from "~/domain/accounts/device";
import { checkSession, endSession, startSession } from "~/domain/accounts/sessions";
import { type Acceptance, recordAcceptance, TERMS_VERSION } from "~/domain/accounts/terms";
import type { User } from "~/domain/accounts/user";
import { dropUnsent } from "~/domain/replies/unsent";
import { type Args, addressCookie, chatCookie, sessionCookie, termsCookie } from "./cookies";
import { clearingDevice, redirectWithNotice, seeOther } from "./redirects";

function deviceOf({ request, context }: Args) {
  return describeDevice(context.address, request.headers.get("User-Agent") ?? "");
}

async function readSession(args: Args) {
  const token = await sessionCookie.read(args);
  if (!token) return undefined;
  const session = await checkSession(args.context.ctx, token, deviceOf(args));
  if ("user" in session && session.renewed) await sessionCookie.write(args, token);
  return session;
}

export function sessionOf(args: Args) {
  args.context.session ??= readSession(args);
  return args.context.session;
}

/** Nobody, while the session waits for its PIN. */
export async function currentUser(args: Args): Promise<User | undefined> {
  const session = await sessionOf(args);
  return session?.state === "valid" ? session.user : undefined;
}

export async function pendingAcceptance(args: Args): Promise<Acceptance | undefined> {
  const acceptance = await termsCookie.read(args);
  return acceptance?.version === TERMS_VERSION ? acceptance : undefined;
}

async function endCurrentSession(args: Args): Promise<void> {
  const session = await sessionOf(args);
  if (session && "user" in session) await endSession(args.context.ctx, session.sessionId);
}

export async function logIn(args: Args, user: User): Promise<void> {
  const { ctx } = args.context;
  await endCurrentSession(args);
  await sessionCookie.write(args, await startSession(ctx, user.id, deviceOf(args)));
  const acceptance = await pendingAcceptance(args);
  if (acceptance && user.termsVersion !== TERMS_VERSION) await recordAcceptance(ctx, user.id, acceptance);
}

export async function leave(args: Args, path: `/${string}`, notice?: string): Promise<Response> {
  const { db, log } = args.context.ctx;
  try {
    const session = await sessionOf(args);
    await endCurrentSession(args);
    if (session && "user" in session) await dropUnsent(db, session.user.id);
  } catch (error) {
    log.error("logout", error);
  }
  await sessionCookie.remove(args);
  await addressCookie.remove(args);
  await chatCookie.remove(args);
  return clearingDevice(notice ? await redirectWithNotice(args, path, notice) : seeOther(path));
}
