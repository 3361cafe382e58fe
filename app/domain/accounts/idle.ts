// When a session with a PIN locks itself.
import { later, MINUTE } from "~/platform/clock";
import type { Session } from "~/platform/database/generated/client";
import type { Context } from "../context";
import type { User } from "./user";

export const openFrom = (now: Date, { pinMinutes }: Pick<User, "pinMinutes">) =>
  later(now, pinMinutes * MINUTE);

/** How long the session stays open without activity, which is for ever without a PIN. */
export function timeLeftMs(
  { presence, clock }: Context,
  { id, openUntil, pinHash }: Pick<Session, "id" | "openUntil"> & Pick<User, "pinHash">,
): number {
  if (!pinHash) return Number.POSITIVE_INFINITY;
  if (!openUntil) return 0;
  return Math.max(0, (presence.openUntil(id) ?? openUntil.getTime()) - clock.now().getTime());
}

/** For a session that was open when its request came. */
export function noteActivity({ presence, clock }: Context, session: { user: User; sessionId: string }): void {
  const { user, sessionId } = session;
  const now = clock.now();
  if (user.pinHash && !presence.hasLocked(sessionId, now))
    presence.setOpenUntil(sessionId, openFrom(now, user));
}

/** Runs as the server stops, so that a deploy asks nobody for their PIN in the middle of a sentence. A crash does. */
export async function saveActivity({ presence, clock, db }: Context): Promise<void> {
  const open = presence.stillOpen(clock.now());
  if (open.length === 0) return;
  await db.$transaction(async (tx) => {
    for (const [id, until] of open) {
      await tx.session.updateMany({
        where: { id, openUntil: { not: null } },
        data: { openUntil: new Date(until) },
      });
    }
  });
}
