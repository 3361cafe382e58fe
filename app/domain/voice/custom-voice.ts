import { ProviderError } from "~/services/provider-error";
import { read } from "~/services/reader/reader";
import { designBlend } from "~/services/speech/design-blend";
import { requireUnlocked } from "../accounts/lock";
import { accessOf, hasFeature } from "../billing/access";
import { planWith } from "../billing/plans";
import type { Couple } from "../companions/couple";
import { storeMedia } from "../companions/media";
import { PREVIEW_PHRASE } from "../companions/voice-preview";
import type { Context } from "../context";
import { enqueue, type RunningJob } from "../jobs";
import { characterCount, tooLong } from "../limits";
import { Refusal } from "../refusal";
import { profileProblem } from "../safety/content";
import { CUTS } from "../safety/cuts";
import { oneLine } from "../text";
import { requireSpeech } from "./his-voice";
import { DESCRIPTION_LENGTH } from "./view";

const YOUNG = /\b(child\w*|kid|boy|teen\w*|schoolboy|underage|prepubescent)\b/i;
const IMITATION = /\b(clone|imitat\w+|impersonat\w+)\b/i;

async function requireDescribable({ services }: Context, description: string): Promise<void> {
  const refuse = (problem: string) => Refusal.of("description", problem);
  const { least, most } = DESCRIPTION_LENGTH;
  if (characterCount(description) < least)
    throw refuse(`Please describe his voice in at least ${least} characters`);
  if (characterCount(description) > most) throw refuse(tooLong("The description", most));
  if (YOUNG.test(description))
    throw refuse("His voice must be an adult's. Please describe it without words for a child.");
  const { scores, fellBack } = await read(services.encoder, description, ["imitation", "sexual"]);
  if (IMITATION.test(description) || scores.imitation >= CUTS.imitation)
    throw refuse("A voice cannot copy a real person's. Please describe how it sounds instead.");
  const problem = profileProblem(description, { sexual: scores.sexual, fellBack });
  if (problem) throw refuse(problem);
}

function refusalFor(ctx: Context, error: unknown): unknown {
  if (!(error instanceof ProviderError)) return error;
  ctx.log.error("voice.design", error);
  return error.reason === "refused"
    ? Refusal.of(
        "description",
        "The speech service would not make that voice. Please describe it differently.",
      )
    : new Refusal(
        "Failed to design his voice: the speech service is unavailable. Please try again.",
        "provider-fault",
      );
}

/** Designs a voice from words and makes it his. The one that it replaces is deleted at the provider. */
export async function designVoice(ctx: Context, { user, companion }: Couple, typed: string): Promise<void> {
  const { db, clock } = ctx;
  const speech = requireSpeech(ctx);
  const companionId = companion.id;
  const description = oneLine(typed);
  requireUnlocked(ctx.settings, user);
  if (!hasFeature(await accessOf(db, user.id, clock.now()), "customVoice")) {
    throw new Refusal(`A custom voice comes with the ${planWith("customVoice")}.`, "needs-plan");
  }
  await requireDescribable(ctx, description);
  if (await db.customVoice.count({ where: { companionId, description, provider: speech.provider } })) return;
  await ctx.rates.take("generation", user.id);

  let voiceId: string | undefined;
  try {
    voiceId = await speech.designVoice(description);
    const sound = await speech.speak({ text: PREVIEW_PHRASE, voiceId });
    const sample = await storeMedia(
      ctx,
      { userId: user.id, companionId, kind: "speech" },
      { ...sound, type: "audio/mpeg" },
    );
    const data = {
      companionId,
      description,
      voiceId,
      provider: speech.provider,
      sampleId: sample.id,
      createdAt: clock.now(),
    };
    await db.$transaction(async (tx) => {
      await tx.customVoice.deleteMany({ where: { companionId } });
      await tx.customVoice.create({ data });
    });
  } catch (error) {
    if (voiceId && speech.provider !== "embedded")
      await enqueue(db, { kind: "voice.delete", subject: voiceId });
    throw refusalFor(ctx, error);
  }
}

/** What a voice made from this description cannot have. */
export function voiceLimits(ctx: Context, description: string): string {
  if (requireSpeech(ctx).provider !== "embedded") return "";
  const accent = designBlend(description).accent === "british" ? "British" : "American";
  return `Its accent is ${accent}: this site can make only American and British (southern English) accents.`;
}

/** Gives him back the voice that he was made with. */
export async function removeCustomVoice({ db }: Context, { companion }: Couple): Promise<void> {
  await db.customVoice.deleteMany({ where: { companionId: companion.id } });
}

/** A trigger queues this whenever a hosted voice's row goes, as it does at divorce. It retries until it is done. */
export async function deleteAtProvider({ services: { speech } }: Context, job: RunningJob): Promise<void> {
  if (speech?.provider !== "elevenlabs")
    throw new Error("A custom voice awaits deletion. Set ELEVENLABS_API_KEY again.");
  await speech.deleteVoice(job.subject);
}
