import { DAY, HOUR, later } from "~/platform/clock";
import type { Session } from "~/platform/database/generated/client";
import type { Context } from "../context";
import type { Device } from "./device";
import { openFrom, timeLeftMs } from "./idle";
import { isKnownNetwork, rememberNetwork } from "./networks";
import { hashSecret, newSecret } from "./secrets";
import type { User } from "./user";

export const SESSION_LIFE = 30 * DAY;

interface SignedIn {
  user: User;
  sessionId: string;
  renewed: boolean;
}

/** A "locked" session waits for its PIN, and may be shown nothing of the user's. */
export type SessionCheck =
  | ({ state: "valid"; openForMs: number } & SignedIn)
  | ({ state: "locked" } & SignedIn)
  | { state: "expired" | "unknown-network" };

/** Returns the token for the cookie. */
export async function startSession({ db, clock }: Context, userId: string, device: Device): Promise<string> {
  const token = newSecret();
  const now = clock.now();
  await db.$transaction(async (tx) => {
    const openUntil = openFrom(now, await tx.user.findUniqueOrThrow({ where: { id: userId } }));
    await tx.session.create({
      data: { id: hashSecret(token), userId, ...device, createdAt: now, lastUsedAt: now, openUntil },
    });
    await rememberNetwork(tx, userId, device.address, now);
  });
  return token;
}

export async function checkSession(ctx: Context, token: string, device: Device): Promise<SessionCheck> {
  const { db, settings } = ctx;
  const now = ctx.clock.now();
  const id = hashSecret(token);
  const [session] = await db.$rows<Session>("SELECT * FROM Session WHERE id = ?", id);
  const [user] = session ? await db.$rows<User>("SELECT * FROM User WHERE id = ?", session.userId) : [];
  if (!session || !user || session.lastUsedAt <= later(now, -SESSION_LIFE)) return { state: "expired" };

  const moved = session.address !== device.address;
  if (moved && !(await isKnownNetwork(db, session.userId, device.address, now))) {
    // Phones change address all day, so by default a new address alone is not suspicious.
    const sameBrowser = session.browser === device.browser && session.system === device.system;
    if (settings.NETWORK_CHECK === "strict" || !sameBrowser) {
      await endSession(ctx, id);
      return { state: "unknown-network" };
    }
  }

  const renewed = moved || session.lastUsedAt <= later(now, -HOUR);
  if (renewed) {
    await db
      .$transaction(async (tx) => {
        await tx.session.update({ where: { id }, data: { address: device.address, lastUsedAt: now } });
        await rememberNetwork(tx, session.userId, device.address, now);
      })
      // Bookkeeping must not keep anyone from reading, as it would on a full disk.
      .catch((error) => ctx.log.error("session.renew", error));
  }
  const openForMs = timeLeftMs(ctx, { ...session, pinHash: user.pinHash });
  const signedIn = { user, sessionId: id, renewed };
  return openForMs > 0 ? { state: "valid", openForMs, ...signedIn } : { state: "locked", ...signedIn };
}

/** For an open stream, which outlives the check that its request passed. */
export async function mayStillWatch(ctx: Context, id: string): Promise<boolean> {
  const [session] = await ctx.db.$rows<Pick<Session, "openUntil"> & Pick<User, "pinHash">>(
    "SELECT openUntil, pinHash FROM Session JOIN User ON User.id = userId WHERE Session.id = ? AND lock IS NULL",
    id,
  );
  return session !== undefined && timeLeftMs(ctx, { ...session, id }) > 0;
}

export async function endSession({ db }: Context, id: string): Promise<void> {
  await db.session.deleteMany({ where: { id } });
}

export async function endAllSessions({ db }: Context, userId: string): Promise<void> {
  await db.session.deleteMany({ where: { userId } });
}

export function sessionsOf({ db, clock }: Context, userId: string) {
  return db.session.findMany({
    where: { userId, lastUsedAt: { gt: later(clock.now(), -SESSION_LIFE) } },
    orderBy: { lastUsedAt: "desc" },
  });
}
