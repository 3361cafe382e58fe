import { json, redirect, redirectDocument } from "@remix-run/node";
import type { User } from "~/domain/accounts/user";
import { saveCompanion } from "~/domain/companions/companion";
import { clearPortrait, discardDraft, draftOf, saveDraft } from "~/domain/companions/draft";
import { PROFILE_FIELDS, type ProfileFields } from "~/domain/companions/options";
import { hasPortrait, requestPortrait, waitForPortrait } from "~/domain/companions/portrait";
import { FACES } from "~/domain/companions/ready-made";
import { startFrom } from "~/domain/companions/start-from";
import { pickVoice, previewVoice, VOICE_PROBLEM, voiceAvailability } from "~/domain/companions/voice-preview";
import { VOICES } from "~/services/speech/catalogue";
import { type CreationData, type CreationRefused, stepOf } from "~/ui/creation/creation-data";
import type { Args } from "./cookies";
import { handleForm } from "./forms";
import { seeOther } from "./redirects";
import type { PostedForm } from "./request-context";
import { STATUSES } from "./statuses";

// Shared by the routes that create him and edit him.

export async function loadCreation({ request, context: { ctx } }: Args, user: User, editing: boolean) {
  const draft = await draftOf(ctx.db, user.id, ctx.clock.now());
  const { fields } = draft;
  const step = new URL(request.url).searchParams.get("step");
  const voice = VOICES.find(({ id }) => id === draft.voiceId);
  return {
    editing,
    fields,
    restored: draft.saved === true && step === null && Object.values(fields).some(Boolean),
    readyMade: editing ? [] : FACES,
    started: step === "started",
    describable: ctx.services.images !== undefined,
    portrait: {
      state: draft.portraitState,
      id: hasPortrait(draft) ? draft.portraitId : null,
      error: draft.portraitError,
    },
    voice: voice && {
      ...voice,
      nearby: voice.speakingStyle !== fields.speakingStyle || voice.voiceType !== fields.voiceType,
      audible: ctx.services.speech !== undefined,
    },
    play: step === "voice",
  } satisfies CreationData;
}

export function typedFields(form: PostedForm): ProfileFields {
  return Object.fromEntries(PROFILE_FIELDS.map((name) => [name, form.text(name)]));
}

/** Every button saves the whole form first, so that nothing typed is lost whatever follows. */
export function actOnCreation(
  args: Args,
  user: User,
  here: `/${string}`,
  finished: () => Promise<Response> | Response,
) {
  const { ctx, closed } = args.context;
  return handleForm(
    args,
    async (form) => {
      const intent = form.text("intent") ?? "finish";
      const draft = await saveDraft(ctx, user.id, typedFields(form));
      if (intent === "save") return json(null);
      if (intent === "discard") return discardDraft(ctx.db, user.id).then(() => seeOther("/settings"));
      if (intent === "others") return redirect(`${here}?step=start`, 303);
      if (intent.startsWith("start:")) {
        await startFrom(ctx, user, intent.replace("start:", ""));
        await waitForPortrait(ctx, user.id, closed);
        // A new document, since the form's controls keep what they hold.
        return redirectDocument(`${here}?step=started`, 303);
      }
      const step = stepOf(intent);
      if (step === "finish") return saveCompanion(ctx, user).then(finished);

      if (intent === "unlock" || intent === "redo") await clearPortrait(ctx, user.id);
      if (intent === "voice") await previewVoice(ctx, user, draft);
      else if (step === "voice") await pickVoice(ctx, user, intent.replace("pick:", ""));
      else if (intent !== "unlock")
        await requestPortrait(ctx, user).then(() => waitForPortrait(ctx, user.id, closed));
      return redirect(`${here}?step=${step}#${step}`, 303);
    },
    async ({ message: error, code, fields }, form) => {
      const voices = error === VOICE_PROBLEM ? await voiceAvailability(ctx) : undefined;
      return json<CreationRefused>(
        { step: stepOf(form.text("intent")), error, fields, typed: typedFields(form), voices },
        STATUSES[code],
      );
    },
  );
}
