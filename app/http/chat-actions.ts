import { json } from "@remix-run/node";
import { acceptPictureOffer } from "~/domain/albums/request-picture";
import { accessOf } from "~/domain/billing/access";
import { companionOf } from "~/domain/companions/companion";
import type { Couple } from "~/domain/companions/couple";
import { DEFAULT_NICKNAME, nicknameSchema, saveNickname } from "~/domain/companions/steering";
import type { Context } from "~/domain/context";
import { Refusal } from "~/domain/refusal";
import { answerAgeQuestion } from "~/domain/replies/age-pause";
import { dismissReferral } from "~/domain/replies/care";
import { regenerate, stopReply } from "~/domain/replies/controls";
import { greet } from "~/domain/replies/greeting";
import type { Photo } from "~/domain/replies/photo";
import { sendMessage } from "~/domain/replies/send-message";
import { dropUnsent, keepUnsent, replaceUnsent } from "~/domain/replies/unsent";
import { showVersion } from "~/domain/replies/versions";
import { tidy } from "~/domain/text";
import { retryRecordings, sendRecording } from "~/domain/voice/recording";
import { dropUnheard } from "~/domain/voice/unheard";
import type { Refused } from "~/ui/chat/chat-data";
import { type Args, chatCookie } from "./cookies";
import { handleForm, readId } from "./forms";
import { requireCouple } from "./guards";
import { heldMessage } from "./held-forms";
import type { PostedForm } from "./request-context";
import { sessionOf } from "./session";
import { STATUSES } from "./statuses";

async function chooseNickname(ctx: Context, { user, companion }: Couple, form: PostedForm) {
  const typed = form.text("intent") === "default-nickname" ? DEFAULT_NICKNAME : form.text("nickname");
  const { data, error } = nicknameSchema.safeParse({
    nickname: typed,
    timeZone: form.text("timeZone") || undefined,
  });
  if (!data) throw Refusal.of(String(error.issues[0]?.path[0]), String(error.issues[0]?.message));
  const named = await saveNickname(ctx, user.id, data).catch((error) => {
    ctx.log.error("nickname.save", error);
    throw Refusal.of("nickname", "Failed to save nickname. Please try again.", "our-fault");
  });
  await greet(ctx, { user: named, companion });
}

function photoIn(form: PostedForm): Photo | undefined {
  try {
    return form.file("image");
  } catch (tooLarge) {
    return tooLarge as Refusal;
  }
}

async function actOnChat(ctx: Context, couple: Couple, form: PostedForm): Promise<void> {
  const intent = form.text("intent");
  const [referralId, offerId] = [readId(form.text("dismiss")), readId(form.text("makePicture"))];
  const [replyId, version] = [readId(form.text("id")), readId(form.text("version"))];
  if (intent === "stop" || intent === "regenerate" || referralId || offerId || version)
    await replaceUnsent(ctx.db, couple.companion, form.text("message"));
  if (referralId) return dismissReferral(ctx, couple, referralId);
  if (version) return showVersion(ctx, couple, replyId ?? 0, version);
  if (offerId) return acceptPictureOffer(ctx, couple, offerId);
  if (form.fields.has("birthDate")) return answerAgeQuestion(ctx, couple, form.text("birthDate") ?? "");
  if (intent === "stop") return stopReply(ctx, couple);
  if (intent === "drop-unsent") return dropUnsent(ctx.db, couple.user.id);
  if (intent === "retry-recording") return retryRecordings(ctx, couple);
  if (intent === "drop-recording") return dropUnheard(ctx.db, couple.companion.id);
  if (intent === "regenerate")
    return void (await regenerate(ctx, couple, replyId, { silent: Boolean(form.text("silent")) }));
  if (intent === "default-nickname" || form.fields.has("nickname")) return chooseNickname(ctx, couple, form);

  const key = form.text("key");
  const audio = form.file("audio");
  if (audio) return void (await sendRecording(ctx, couple, { file: audio, key }));
  await sendMessage(ctx, couple, { text: form.text("message") ?? "", key, photo: photoIn(form) });
}

/** Does what one of the chat's forms asks for, and answers `done` or hands back what was typed. */
export async function submitToChat(args: Args, done: Response): Promise<Response> {
  const { ctx } = args.context;
  const couple = await requireCouple(args);
  return handleForm(
    args,
    (form) => actOnChat(ctx, couple, form).then(() => done),
    async ({ message, code, fields }, form) => {
      const typed = {
        message: form.text("message"),
        nickname: form.text("nickname"),
        timeZone: form.text("timeZone"),
        birthDate: form.text("birthDate"),
      };
      const noAccess = code === "needs-plan" && !(await accessOf(ctx.db, couple.user.id, ctx.clock.now()));
      return json<Refused>(
        { error: message, field: Object.keys(fields)[0], noAccess, typed },
        STATUSES[code],
      );
    },
    ["image", "audio"],
  );
}

/** Without script a page cannot know that its session was locked or has ended, so what it sends waits in the text box. */
export async function keepTypedIfAway(args: Args): Promise<void> {
  const { ctx } = args.context;
  const session = await sessionOf(args);
  // Nobody else can have typed in a chat, and a stranger's upload is not worth reading.
  if (session?.state === "valid" || !(session?.state === "locked" || (await chatCookie.read(args)))) return;
  const companion = session?.state === "locked" && (await companionOf(ctx, session.user.id));
  async function keep(form: PostedForm) {
    const typed = tidy(form.text("message") ?? "");
    if (typed && companion) await keepUnsent(ctx.db, companion, typed);
    else if (typed) heldMessage.hold(args, form, typed);
  }
  await handleForm(args, keep, () => {}, ["image", "audio"]);
}
