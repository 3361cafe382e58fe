import type { Queries } from "~/platform/database/database";
import type { Companion } from "~/platform/database/generated/client";
import { requireUnlocked } from "../accounts/lock";
import { reachStep } from "../accounts/progress";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { drawModel } from "../his-model";
import { enqueueOnce } from "../jobs";
import { Refusal } from "../refusal";
import { tally } from "../tally";
import { discardDraft, draftOf } from "./draft";
import { readOurStory } from "./our-story";
import { hasPortrait } from "./portrait";
import { consistentSeed, profileSchema, requireFitToKeep, requireValid } from "./profile";

export type { Companion };

export async function companionOf({ db }: Context, userId: string): Promise<Companion | null> {
  const [companion] = await db.$rows<Companion>("SELECT * FROM Companion WHERE userId = ?", userId);
  return companion ?? null;
}

/** Starts the id of the stand-in account that holds an ended marriage while its rows are removed. */
export const ENDED = "ended:";

/** Undefined after a divorce. */
export async function findCompanion(db: Queries, id: string): Promise<Companion | undefined> {
  const [companion] = await db.$rows<Companion>("SELECT * FROM Companion WHERE id = ?", id);
  return companion?.userId.startsWith(ENDED) ? undefined : companion;
}

/** Turns the draft into the user's companion, or into changes to the one that they have. */
export async function saveCompanion(ctx: Context, user: User): Promise<Companion> {
  const { db, clock, settings, services } = ctx;
  requireUnlocked(settings, user);
  const userId = user.id;
  const now = clock.now();
  const { fields } = await draftOf(db, userId, now);
  await requireFitToKeep(services.encoder, fields);
  const story = await readOurStory(ctx, user, fields);
  return db.$transaction(async (tx) => {
    const draft = await draftOf(tx, userId, now);
    const { portraitId, portraitState, voiceId, ownSeed } = draft;
    const profile = requireValid(
      profileSchema,
      draft.fields,
      "Please fill in all required fields correctly before proceeding.",
    );
    if (!hasPortrait(draft)) throw new Refusal("Please generate your husband's image before proceeding.");
    if (!voiceId) throw new Refusal("Please preview and select a voice before proceeding.");

    const data = {
      ...profile,
      portraitId,
      portraitState,
      voiceId,
      ownSeed,
      consistentSeed: consistentSeed(profile),
    };
    const chatModel = drawModel(ctx);
    const isWedding = (await tx.companion.count({ where: { userId } })) === 0;
    if (isWedding) await tally(tx, "marriage.begun", now, { label: chatModel });
    const companion = await tx.companion.upsert({
      where: { userId },
      create: { ...data, ...story, userId, chatModel, createdAt: now },
      update: data,
    });
    await tx.media.deleteMany({ where: { userId, kind: "portrait", id: { not: portraitId ?? "" } } });
    await tx.media.updateMany({ where: { userId, kind: "portrait" }, data: { companionId: companion.id } });
    if (!companion.world)
      await enqueueOnce(tx, { kind: "life.write", subject: companion.id, companionId: companion.id });
    await discardDraft(tx, userId);
    await reachStep(tx, userId, "married");
    return companion;
  });
}
