import { later } from "~/platform/clock";
import type { Context } from "../context";
import { saveActivity } from "./idle";
import { NETWORK_TRUST } from "./networks";
import { SESSION_LIFE } from "./sessions";

export async function dropExpired(ctx: Context): Promise<void> {
  const { db, clock } = ctx;
  ctx.recentForms.age();
  await saveActivity(ctx);
  const now = clock.now();
  await db.$transaction(async (tx) => {
    await tx.session.deleteMany({ where: { lastUsedAt: { lt: later(now, -SESSION_LIFE) } } });
    await tx.knownNetwork.deleteMany({ where: { lastSeenAt: { lt: later(now, -NETWORK_TRUST) } } });
    await tx.emailToken.deleteMany({ where: { expiresAt: { lt: now } } });
  });
}
