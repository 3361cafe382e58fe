import { randomInt } from "node:crypto";
import { DAY, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Draft as DraftRow } from "~/platform/database/generated/client";
import type { Context } from "../context";
import {
  CHOICES,
  HIS_FIELDS,
  LOOKS_FIELDS,
  OPTIONAL_LOOKS,
  PROFILE_FIELDS,
  type ProfileFields,
  readAge,
  VOICE_FIELDS,
} from "./options";
import { SEED_RANGE } from "./profile";

export const DRAFT_LIFE = DAY;

export type Draft = Omit<DraftRow, "fields"> & { fields: ProfileFields; saved?: true };

export const NO_PORTRAIT = { portraitState: "none", portraitId: null, portraitError: null } as const;

/** The saved draft, else one that starts from the companion, else an empty one. */
export async function draftOf(db: Queries, userId: string, now: Date): Promise<Draft> {
  const row = await db.draft.findFirst({ where: { userId, updatedAt: { gt: later(now, -DRAFT_LIFE) } } });
  if (row) return { ...row, fields: JSON.parse(row.fields), saved: true };

  const blank = {
    userId,
    fields: {},
    ownSeed: randomInt(SEED_RANGE),
    voiceId: null,
    updatedAt: now,
    ...NO_PORTRAIT,
  };
  const companion = await db.companion.findUnique({ where: { userId } });
  if (!companion) return blank;
  const { ownSeed, voiceId, portraitId, portraitState } = companion;
  const fields = Object.fromEntries(HIS_FIELDS.map((name) => [name, String(companion[name] ?? "")]));
  return { ...blank, fields, ownSeed, voiceId, portraitId, portraitState };
}

/** Stores the draft, and drops any portrait that neither it nor the companion uses. */
export async function storeDraft(tx: Queries, draft: Draft, now: Date): Promise<Draft> {
  const { saved: _, ...columns } = draft;
  const row = { ...columns, fields: JSON.stringify(draft.fields), updatedAt: now };
  await tx.draft.upsert({ where: { userId: draft.userId }, create: row, update: row });
  if (draft.portraitState !== "pending") {
    await tx.media.deleteMany({
      where: {
        userId: draft.userId,
        kind: "portrait",
        companionId: null,
        id: { not: draft.portraitId ?? "" },
      },
    });
  }
  return draft;
}

export function changeDraft(
  { db, clock }: Context,
  userId: string,
  change: (draft: Draft) => Partial<Draft>,
) {
  const now = clock.now();
  return db.$transaction(async (tx) => {
    const draft = await draftOf(tx, userId, now);
    return storeDraft(tx, { ...draft, ...change(draft) }, now);
  });
}

/**
 * Keeps whatever was typed, valid or not. Fields left out, as locked ones are, stay as they were.
 * What the form merely `showed` counts only where the draft has nothing, as after it has expired.
 */
export function saveDraft(
  ctx: Context,
  userId: string,
  typed: ProfileFields,
  showed: ProfileFields = {},
): Promise<Draft> {
  return changeDraft(ctx, userId, (draft) => {
    const fields = { ...draft.fields };
    for (const name of PROFILE_FIELDS) {
      const value = typed[name] ?? fields[name] ?? showed[name];
      if (value !== undefined) fields[name] = name in CHOICES ? value.trim().toLowerCase() : value;
    }
    const meaning = (from: ProfileFields, name: keyof ProfileFields) =>
      name === "age" ? readAge(from.age) : (from[name] ?? "");
    const changed = (name: keyof ProfileFields) => meaning(fields, name) !== meaning(draft.fields, name);
    return {
      fields,
      ...([...LOOKS_FIELDS, ...OPTIONAL_LOOKS].some(changed) && NO_PORTRAIT),
      ...(VOICE_FIELDS.some(changed) && { voiceId: null }),
    };
  });
}

/** A new `ownSeed` too, so that the same choices give another face. */
export function clearPortrait(ctx: Context, userId: string): Promise<Draft> {
  return changeDraft(ctx, userId, () => ({ ...NO_PORTRAIT, ownSeed: randomInt(SEED_RANGE) }));
}

export async function discardDraft(db: Queries, userId: string): Promise<void> {
  await db.draft.deleteMany({ where: { userId } });
  await db.media.deleteMany({ where: { userId, kind: "portrait", companionId: null } });
}
