import type { KeyTrouble } from "~/platform/sealing/key-error";
import type { Context } from "./context";
import { Refusal } from "./refusal";

/** Why the user's marriage cannot be opened just now, if it cannot. */
export async function keyTrouble({ keys }: Context, { keyId }: { keyId: string | null }) {
  const key = keyId && (await keys.load(keyId));
  return key === "missing" || key === "unreachable" ? key : undefined;
}

export function keyNotice(trouble: KeyTrouble): string {
  return trouble === "unreachable"
    ? "We cannot reach the key to your conversation just now. Nothing is lost. Please try again in a minute."
    : "We cannot find the key to your conversation, so it stays closed. We have been alerted, and have erased nothing. Settings and cancelling still work.";
}

export const keyRefusal = (trouble: KeyTrouble) => new Refusal(keyNotice(trouble), "unavailable");

export async function requireKey(ctx: Context, user: { keyId: string | null }): Promise<void> {
  if (user.keyId) await ctx.keys.require(user.keyId);
}

/** For a job, which would otherwise work from a blank profile. */
export async function requireKeyOf(ctx: Context, companionId: string): Promise<void> {
  const query = "SELECT keyId FROM Companion JOIN User ON User.id = userId WHERE Companion.id = ?";
  const [owner] = await ctx.db.$rows<{ keyId: string | null }>(query, companionId);
  if (owner) await requireKey(ctx, owner);
}
