import type { Queries } from "~/platform/database/database";
import type { Settings } from "~/platform/settings/settings";
import { enqueue } from "../jobs";
import { Refusal } from "../refusal";
import { tally } from "../tally";
import { mark } from "./marks";
import type { User } from "./user";

/** The mark keeps the lock in place if the account is deleted and made again. */
export async function lockUnderage(tx: Queries, user: User, now: Date): Promise<void> {
  const { count } = await tx.user.updateMany({
    where: { id: user.id, OR: [{ lock: null }, { lock: "suspended" }] },
    data: { lock: "underage", nsfwEnabled: false },
  });
  if (count) await tally(tx, "care.underage", now);
  await mark(tx, "underage", user.email, now);
  await enqueue(tx, { kind: "billing.stop-renewal", subject: user.id });
}

export function lockNotice({ APP_NAME, SUPPORT_EMAIL }: Settings, lock: NonNullable<User["lock"]>): string {
  const cause =
    lock === "underage"
      ? `${APP_NAME} is only for adults, and you told us that you are under 18. The chat is locked, and no subscription will renew.`
      : "This account is suspended.";
  return `${cause} If this is a mistake, write to ${SUPPORT_EMAIL}.`;
}

export function requireUnlocked(settings: Settings, { lock }: Pick<User, "lock">): void {
  if (lock) throw new Refusal(lockNotice(settings, lock), "forbidden");
}
