import { ProviderError } from "~/services/provider-error";
import { VOICES, voiceFor } from "~/services/speech/catalogue";
import { isSpeechFault, type Speech } from "~/services/speech/speech";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { changeDraft, type Draft, saveDraft } from "./draft";
import { VOICE_FIELDS } from "./options";
import { requireValid, voiceSchema } from "./profile";

export const PREVIEW_PHRASE = "Hello, my love. I've been looking forward to meeting you.";
export const VOICE_PROBLEM =
  "Voice configuration issue detected. Please pick one of the available voices in the Voice ID Helper.";

const cacheKey = (speech: Speech, voiceId: string) => `voice-previews/${speech.provider}-${voiceId}.mp3`;

export async function cachedPreview({ services: { speech }, files }: Context, voiceId: string) {
  const known = VOICES.some((voice) => voice.id === voiceId);
  return speech && known ? files.get(cacheKey(speech, voiceId)) : undefined;
}

async function makePreview(ctx: Context, speech: Speech, voiceId: string): Promise<void> {
  // Someone else's may have been stored since the caller looked.
  if (await cachedPreview(ctx, voiceId)) return;
  const { bytes } = await speech.speak({ text: PREVIEW_PHRASE, voiceId });
  await ctx.files.put(cacheKey(speech, voiceId), bytes);
}

async function speakPreview(ctx: Context, user: User, speech: Speech, voiceId: string): Promise<void> {
  if (await cachedPreview(ctx, voiceId)) return;
  await ctx.rates.take("generation", user.id);
  try {
    await ctx.previews.share(voiceId, () => makePreview(ctx, speech, voiceId));
  } catch (error) {
    ctx.log.error("voice.preview", error);
    if (isSpeechFault(error, "voice_not_found")) throw new Refusal(VOICE_PROBLEM, "provider-fault");
    if (!(error instanceof ProviderError)) {
      throw new Refusal("Failed to preview voice. Please try again.", "our-fault");
    }
    const reason =
      error.reason === "refused" ? "the speech service refused" : "the speech service is unavailable";
    throw new Refusal(`Failed to generate voice preview: ${reason}. Please try again.`, "provider-fault");
  }
}

/** Hearing a voice selects it. With speech switched off there is nothing to hear, and it is selected as is. */
export async function previewVoice(ctx: Context, user: User, draft: Draft): Promise<void> {
  const choice = requireValid(
    voiceSchema,
    draft.fields,
    "Please select speaking style, voice type, and tone before previewing voice.",
  );
  if (draft.voiceId) {
    throw new Refusal("You've already selected a voice! To choose a different voice, please start over.");
  }
  const { voice } = voiceFor(choice);
  if (ctx.services.speech) await speakPreview(ctx, user, ctx.services.speech, voice.id);
  await changeDraft(ctx, user.id, ({ fields }) =>
    VOICE_FIELDS.every((name) => fields[name] === choice[name]) ? { voiceId: voice.id } : {},
  );
}

/** For someone who changed how he sounds and saved, without hearing it first. */
export async function takeNearestVoice(ctx: Context, userId: string): Promise<void> {
  await changeDraft(ctx, userId, ({ fields, voiceId }) => {
    const choice = voiceSchema.safeParse(fields).data;
    return choice && !voiceId ? { voiceId: voiceFor(choice).voice.id } : {};
  });
}

export async function pickVoice(ctx: Context, user: User, voiceId: string): Promise<void> {
  const voice = VOICES.find(({ id }) => id === voiceId);
  if (!voice) throw new Refusal("No voice available for this combination. Please try a different selection.");
  const { speakingStyle, voiceType, tone } = voice;
  await previewVoice(ctx, user, await saveDraft(ctx, user.id, { speakingStyle, voiceType, tone }));
}

/** For the Voice ID Helper. */
export async function voiceAvailability({ services }: Context) {
  const available = (await services.speech?.availableVoices().catch(() => undefined)) ?? [];
  return VOICES.map(({ id, name, description }) => ({
    id,
    name,
    description,
    available: available.includes(id),
  }));
}
