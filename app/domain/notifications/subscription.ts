import { z } from "zod";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { Refusal } from "../refusal";

const UNKNOWN_SERVICE =
  "This browser's notification service is not one that we send to. Chrome, Edge, Firefox and Safari work.";

const part = z.string("Turning notifications on needs JavaScript.").max(2048, UNKNOWN_SERVICE);
export const pushAddressSchema = z.object({ endpoint: part, p256dh: part, auth: part });

export async function subscribe(
  { db, services }: Context,
  { user, sessionId }: { user: User; sessionId: string },
  address: z.output<typeof pushAddressSchema>,
): Promise<void> {
  if (!services.push.accepts(address)) throw new Refusal(UNKNOWN_SERVICE);
  const userId = user.id;
  await db.$transaction(async (tx) => {
    // A browser whose cookies were cleared comes back with the same address under a new session.
    await tx.pushSubscription.deleteMany({
      where: { userId, endpoint: address.endpoint, sessionId: { not: sessionId } },
    });
    const create = { ...address, userId, sessionId };
    await tx.pushSubscription.upsert({ where: { sessionId }, create, update: address });
  });
}

export async function unsubscribe({ db }: Context, sessionId: string): Promise<void> {
  await db.pushSubscription.deleteMany({ where: { sessionId } });
}

export async function setShowsWords({ db }: Context, sessionId: string, showsWords: boolean): Promise<void> {
  await db.pushSubscription.updateMany({ where: { sessionId }, data: { showsWords } });
}

export function subscriptionOf({ db }: Context, sessionId: string) {
  return db.pushSubscription.findUnique({
    where: { sessionId },
    select: { endpoint: true, showsWords: true },
  });
}
