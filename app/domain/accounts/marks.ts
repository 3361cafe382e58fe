import { createHmac } from "node:crypto";
import type { Queries } from "~/platform/database/database";
import type { MarkKind } from "~/platform/database/generated/enums";

/** A keyed hash of a normalised email address or phone number. */
export async function identityHash(db: Queries, identity: string): Promise<string> {
  return createHmac("sha256", await db.$identityKey())
    .update(identity)
    .digest("hex");
}

export async function isMarked(db: Queries, kind: MarkKind, identity: string): Promise<boolean> {
  return (await db.identityMark.count({ where: { kind, hash: await identityHash(db, identity) } })) > 0;
}

export async function mark(db: Queries, kind: MarkKind, identity: string, now: Date): Promise<void> {
  const key = { kind, hash: await identityHash(db, identity) };
  await db.identityMark.upsert({ where: { kind_hash: key }, create: { ...key, createdAt: now }, update: {} });
}

export async function unmark(db: Queries, kind: MarkKind, identity: string): Promise<void> {
  await db.identityMark.deleteMany({ where: { kind, hash: await identityHash(db, identity) } });
}
