import { json, redirect, redirectDocument } from "@remix-run/node";
import type { User } from "~/domain/accounts/user";
import { saveCompanion } from "~/domain/companions/companion";
import { clearPortrait, discardDraft, draftOf, saveDraft } from "~/domain/companions/draft";
import { PROFILE_FIELDS, type ProfileFields } from "~/domain/companions/options";
import { hasPortrait, requestPortrait, waitForPortrait } from "~/domain/companions/portrait";
import { FACES } from "~/domain/companions/ready-made";
import { startFrom } from "~/domain/companions/start-from";
import {
  pickVoice,
  previewVoice,
  takeNearestVoice,
  VOICE_PROBLEM,
  voiceAvailability,
} from "~/domain/companions/voice-preview";
import { VOICES } from "~/services/speech/catalogue";
import { type CreationData, type CreationRefused, stepOf } from "~/ui/creation/creation-data";
import type { Args } from "./cookies";
import { handleForm } from "./forms";
import { heldProfile } from "./held-forms";
import { redirectWithNotice, seeOther } from "./redirects";
import type { PostedForm } from "./request-context";
import { currentUser } from "./session";
import { marriageOf, untouchedIn } from "./stale-forms";
import { STATUSES } from "./statuses";

// Shared by the routes that create him and edit him.

const WAYS_OUT = ["/", "/login", "/settings", "/import", "/terms", "/privacy", "/safety"] as const;

async function saveHeld(args: Args, user: User, marriage: string): Promise<void> {
  for (const fields of await heldProfile.take(args, marriage))
    await saveDraft(args.context.ctx, user.id, fields);
}

export async function loadCreation(args: Args, user: User, editing: boolean) {
  const { request, context } = args;
  const { ctx } = context;
  const marriage = await marriageOf(ctx, user);
  await saveHeld(args, user, marriage);
  const draft = await draftOf(ctx.db, user.id, ctx.clock.now());
  const { fields } = draft;
  const step = new URL(request.url).searchParams.get("step");
  const voice = VOICES.find(({ id }) => id === draft.voiceId);
  return {
    editing,
    marriage,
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

const fieldsOf = (form: PostedForm, names: string[]): ProfileFields =>
  Object.fromEntries(names.map((name) => [name, form.text(name)]));

function typedFields(form: PostedForm): ProfileFields {
  const untouched = untouchedIn(form);
  return fieldsOf(
    form,
    PROFILE_FIELDS.filter((name) => !untouched.includes(name)),
  );
}

export async function saveTyped(args: Args, user: User, form: PostedForm) {
  await saveHeld(args, user, form.text("marriage") ?? "");
  return saveDraft(args.context.ctx, user.id, typedFields(form), fieldsOf(form, PROFILE_FIELDS));
}

/** Comes before the guard that sends a locked or ended session away. */
export async function holdIfSignedOut(args: Args): Promise<void> {
  if (await currentUser(args)) return;
  await handleForm(
    args,
    async (form) => heldProfile.hold(args, form, typedFields(form)),
    () => {},
  );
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
      const draft = await saveTyped(args, user, form);
      if (intent === "save") return json(null);
      if (intent === "later")
        return redirectWithNotice(args, here, "Saved. Come back to it within 24 hours.");
      const wayOut = WAYS_OUT.find((path) => intent === `leave:${path}`);
      if (wayOut) return seeOther(wayOut);
      if (intent === "discard") return discardDraft(ctx.db, user.id).then(() => seeOther("/settings"));
      if (intent === "others") return redirect(`${here}?step=start`, 303);
      if (intent.startsWith("start:")) {
        await startFrom(ctx, user, intent.replace("start:", ""));
        await waitForPortrait(ctx, user.id, closed);
        // A new document, since the form's controls keep what they hold.
        return redirectDocument(`${here}?step=started`, 303);
      }
      const step = stepOf(intent);
      if (step === "finish") {
        // Without script the page went on saying that a voice was selected.
        if (form.text("voiceSelected")) await takeNearestVoice(ctx, user.id);
        return saveCompanion(ctx, user).then(finished);
      }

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
