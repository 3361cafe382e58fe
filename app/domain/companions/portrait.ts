import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queries } from "~/platform/database/database";
import type { Looks } from "~/services/images/looks";
import { portraitPrompt } from "~/services/images/prompts";
import { ProviderError } from "~/services/provider-error";
import { requireUnlocked } from "../accounts/lock";
import type { User } from "../accounts/user";
import { balanceOf, giveBack, spend } from "../billing/ledger";
import type { Context } from "../context";
import { enqueue, type RunningJob } from "../jobs";
import { Refusal } from "../refusal";
import { type Draft, draftOf, storeDraft } from "./draft";
import { storeMedia } from "./media";
import { readAge } from "./options";
import { consistentSeed, looksSchema, pictureSeed, requireOwnLooks, requireValid } from "./profile";

export const hasPortrait = (draft: Draft) => draft.portraitId !== null && draft.portraitState !== "pending";

function requireLooks({ fields }: Draft): Looks {
  if (typeof readAge(fields.age) === "number") {
    return requireValid(looksSchema, fields, "Please choose how he looks before generating an image.");
  }
  return requireValid(
    looksSchema,
    fields,
    "Please enter a valid age between 18 and 100 before generating an image.",
  );
}

/** The job's subject is the user's id and this request's own, which is also its ledger reference. */
const userOf = (job: Pick<RunningJob, "subject">) => job.subject.split(" ")[0] as string;

/** One that is `drawn` is an illustration even where there is a provider. */
export async function requestPortrait(ctx: Context, user: User, drawn = false): Promise<void> {
  requireUnlocked(ctx.settings, user);
  await ctx.rates.take("generation", user.id);
  const now = ctx.clock.now();
  await requireOwnLooks(ctx.services.encoder, (await draftOf(ctx.db, user.id, now)).fields);
  await ctx.db.$transaction(async (tx) => {
    const draft = await draftOf(tx, user.id, now);
    requireLooks(draft);
    if (!["none", "failed", "placeholder"].includes(draft.portraitState)) return;
    const subject = `${user.id} ${randomUUID()}`;
    // Past the allowance he is drawn here instead, so that nobody is left unable to go on.
    if (!drawn && ctx.services.images && (await balanceOf(tx, user, "portraits", now))?.left) {
      await spend(tx, user, { allowance: "portraits", amount: 1, reference: subject }, now);
    }
    await storeDraft(
      tx,
      { ...draft, portraitState: "pending", portraitId: subject, portraitError: null },
      now,
    );
    await enqueue(tx, { kind: "companions.portrait", subject });
  });
}

/** Lets a page without script show the result at once, where that takes only seconds. */
export async function waitForPortrait({ db }: Context, userId: string, signal: AbortSignal): Promise<void> {
  const query = "SELECT userId FROM Draft WHERE userId = ? AND portraitState = 'pending'";
  for (let waits = 0; waits < 250 && !signal.aborted; waits++) {
    if ((await db.$rows(query, userId)).length === 0) return;
    await sleep(100);
  }
}

/** While a portrait is pending, the draft's `portraitId` names the request that it waits for. */
async function waitingDraft(ctx: Context, db: Queries, job: RunningJob): Promise<Draft | undefined> {
  const draft = await draftOf(db, userOf(job), ctx.clock.now());
  return draft.portraitId === job.subject ? draft : undefined;
}

function settle(ctx: Context, job: RunningJob, outcome: Partial<Draft>): Promise<void> {
  return ctx.db.$transaction(async (tx) => {
    const draft = (await job.finish(tx)) && (await waitingDraft(ctx, tx, job));
    if (draft) await storeDraft(tx, { ...draft, ...outcome }, ctx.clock.now());
    else await tx.media.deleteMany({ where: { id: outcome.portraitId ?? "" } });
    if (outcome.portraitState !== "generated") await giveBack(tx, job.subject);
  });
}

async function paint(ctx: Context, job: RunningJob, looks: Looks, seed: number) {
  const { images, photos } = ctx.services;
  const paidFor = images && (await ctx.db.quotaEntry.count({ where: { reference: job.subject } })) > 0;
  if (paidFor) {
    try {
      const bytes = await images.generate({ prompt: portraitPrompt(looks), seed, signal: job.signal });
      return { picture: await photos.finishGenerated(bytes), portraitState: "generated" as const };
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      if (error.reason === "refused") throw new Refusal("the image service refused this picture");
      ctx.log.error("portrait.placeholder", error);
    }
  }
  const picture = await photos.illustrate(looks, seed);
  return { picture, portraitState: paidFor ? ("placeholder" as const) : ("illustration" as const) };
}

export function failPortrait(ctx: Context, job: RunningJob, reason = "something went wrong on our side") {
  const portraitError = `Failed to generate image: ${reason}. Please try again.`;
  return settle(ctx, job, { portraitState: "failed", portraitId: null, portraitError });
}

export async function makePortrait(ctx: Context, job: RunningJob): Promise<void> {
  const draft = await waitingDraft(ctx, ctx.db, job);
  if (!draft) return giveBack(ctx.db, job.subject);
  const looks = requireLooks(draft);
  const seed = pictureSeed({ consistentSeed: consistentSeed(looks), ownSeed: draft.ownSeed });
  try {
    const { picture, portraitState } = await paint(ctx, job, looks, seed);
    const media = await storeMedia(ctx, { userId: draft.userId, kind: "portrait" }, picture);
    await settle(ctx, job, { portraitState, portraitId: media.id });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await failPortrait(ctx, job, error.message);
  }
}
