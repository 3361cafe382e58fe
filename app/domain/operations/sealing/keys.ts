import type { KeyTrouble } from "~/platform/sealing/key-error";
import { keysPlace } from "~/platform/sealing/key-store";
import { DESTROYED, ownerOfKey } from "~/platform/sealing/keyring";
import type { Context } from "../../context";
import type { Extent } from "../../divorce/erase";
import type { RunningJob } from "../../jobs";
import { raiseAlert } from "../alerts";
import { sendJournal } from "../backups/erasure-journal";

/** After this, no copy of the database or the media can open the marriage. */
export async function destroyKey(ctx: Context, { subject: name }: RunningJob): Promise<void> {
  const { db, keys } = ctx;
  const userId = ownerOfKey(name);
  await sendJournal(ctx);
  // A restore leaves keys that only other backups name, and a new divorce ends those too. One that is
  // only being repeated must not: the user may have married again since.
  const isRepeat = await keys.store.get(DESTROYED + name);
  const theirs = isRepeat ? [] : await keys.store.namesStarting(`${userId}.`);
  const others = theirs.filter((other) => other !== name && !keys.unclaimed.has(other));
  const [user] = await db.$rows<{ keyId: string | null }>("SELECT keyId FROM User WHERE id = ?", userId);
  const extent: Extent = user ? "divorce" : "deletion";
  for (const ended of [...others, name]) if (ended !== user?.keyId) await keys.destroy(ended, extent);
}

export async function rewrapKeys({ keys, log }: Context, { signal }: RunningJob): Promise<void> {
  const count = await keys.rewrap(signal);
  if (count > 0) log.info("keys.rewrapped", { count });
}

export function alertKeyTrouble(ctx: Context, name: string, trouble: KeyTrouble): Promise<void> {
  ctx.log.info("key.trouble", { name, trouble });
  const place = keysPlace(ctx.settings);
  return trouble === "missing"
    ? raiseAlert(
        ctx,
        "a key is missing",
        `${name} is not in ${place}, or does not open. Run \`dearly doctor\`.`,
      )
    : raiseAlert(
        ctx,
        "the keys cannot be reached",
        `${place} does not answer. Chats open again when it does.`,
      );
}

export function alertDamage(ctx: Context, place: string): Promise<void> {
  ctx.log.info("sealed.damaged", { place });
  const advice = `${place} was changed or moved outside Dearly, and was refused. Look for "sealed.damaged" in the log.`;
  return raiseAlert(ctx, "sealed data was changed", advice);
}
