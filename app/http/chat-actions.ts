import { pictureOnRequest } from "~/domain/albums/request-picture";
import { DEFAULT_NICKNAME, nicknameSchema, saveNickname } from "~/domain/companions/steering";
import type { Context } from "~/domain/context";
import { greet } from "~/domain/messages/greeting";
import { Refusal } from "~/domain/refusal";
import { regenerate, stopReply } from "~/domain/replies/controls";
import { photoAttachment } from "~/domain/replies/photo";
import { type Couple, sendMessage } from "~/domain/replies/send-message";
import { dropUnsent, replaceUnsent } from "~/domain/replies/unsent";
import { sendRecording } from "~/domain/voice/recording";
import { readId } from "./forms";
import type { PostedForm } from "./request-context";

async function chooseNickname(ctx: Context, { user, companion }: Couple, form: PostedForm) {
  const typed = form.text("intent") === "default-nickname" ? DEFAULT_NICKNAME : form.text("nickname");
  const { data, error } = nicknameSchema.safeParse({
    nickname: typed,
    timeZone: form.text("timeZone") || undefined,
  });
  if (!data) throw Refusal.of(String(error.issues[0]?.path[0]), String(error.issues[0]?.message));
  await saveNickname(ctx, user.id, data).catch((error) => {
    ctx.log.error("nickname.save", error);
    throw Refusal.of("nickname", "Failed to save nickname. Please try again.", 500);
  });
  await greet(ctx, companion, data.nickname);
}

/** Does what one of the chat's forms asks for. */
export async function actOnChat(ctx: Context, couple: Couple, form: PostedForm): Promise<void> {
  const intent = form.text("intent");
  if (intent === "stop" || intent === "regenerate")
    await replaceUnsent(ctx.db, couple.companion, form.text("message"));
  if (intent === "stop") return stopReply(ctx, couple);
  if (intent === "drop-unsent") return dropUnsent(ctx.db, couple.user.id);
  if (intent === "regenerate") return regenerate(ctx, couple, readId(form.text("id")));
  if (intent === "default-nickname" || form.fields.has("nickname")) return chooseNickname(ctx, couple, form);

  const key = form.text("key");
  const audio = form.file("audio");
  if (audio) return void (await sendRecording(ctx, couple, { bytes: audio, key }));
  const attachment = photoAttachment(ctx, couple, () => form.file("image"));
  const text = form.text("message") ?? "";
  await sendMessage(ctx, couple, {
    text,
    key,
    attachment,
    afterStored: await pictureOnRequest(ctx, couple, text),
  });
}
