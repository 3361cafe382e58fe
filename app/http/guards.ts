import { redirectDocument } from "@remix-run/node";
import { noteActivity } from "~/domain/accounts/idle";
import { TERMS_VERSION } from "~/domain/accounts/terms";
import type { User } from "~/domain/accounts/user";
import { companionOf } from "~/domain/companions/companion";
import type { Couple } from "~/domain/companions/couple";
import { requireKey } from "~/domain/missing-key";
import { type Args, sessionCookie } from "./cookies";
import { toLock } from "./lock";
import { redirectWithNotice } from "./redirects";
import { sessionOf } from "./session";

const SIGNED_OUT = {
  expired: "Your session has expired. Please log in again.",
  "unknown-network": "For your security, we signed you out on this new network. Please log in again.",
};

/** For /lock alone: the session may be waiting for its PIN. */
export async function requireSessionEvenLocked(args: Args, whenAbsent?: string) {
  const session = await sessionOf(args);
  if (session && "user" in session) return session;
  if (session) await sessionCookie.remove(args);
  const notice = session ? SIGNED_OUT[session.state] : whenAbsent;
  throw notice ? await redirectWithNotice(args, "/login", notice, "bad") : redirectDocument("/login");
}

export async function requireSession(args: Args, whenAbsent?: string) {
  const session = await requireSessionEvenLocked(args, whenAbsent);
  if (session.state === "locked") throw await toLock(args);
  // Opening a page counts too, in the root loader. Streams, files and polls happen by themselves.
  if (args.request.method === "POST") noteActivity(args.context.ctx, session);
  return session;
}

/** Enough for Settings, export, cancelling and leaving, which must work in every state. */
export async function requireUser(args: Args, whenAbsent?: string): Promise<User> {
  return (await requireSession(args, whenAbsent)).user;
}

/** A user who has accepted the current terms. */
export async function requireMember(args: Args, whenAbsent?: string): Promise<User> {
  const user = await requireUser(args, whenAbsent);
  if (user.termsVersion !== TERMS_VERSION) throw redirectDocument("/terms-of-service");
  return user;
}

export async function requireCouple(args: Args): Promise<Couple> {
  const user = await requireMember(args);
  const companion = await companionOf(args.context.ctx, user.id);
  if (companion) return { user, companion };
  throw await redirectWithNotice(
    args,
    "/create-husband",
    "No husband persona found. Please create one first.",
    "bad",
  );
}

/** Without its key a profile reads as blank. A form filled from that would erase it once the key is back. */
export async function requireOpenCouple(args: Args): Promise<Couple> {
  const couple = await requireCouple(args);
  await requireKey(args.context.ctx, couple.user);
  return couple;
}

export const notFound = () => new Response("We could not find that.", { status: 404 });
