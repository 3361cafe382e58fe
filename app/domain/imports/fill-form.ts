// A profile never goes straight to the companion. It fills the form, whose checks then apply.
import { VOICES } from "~/services/speech/catalogue";
import type { User } from "../accounts/user";
import { saveCompanion } from "../companions/companion";
import { changeDraft, draftOf, saveDraft } from "../companions/draft";
import { STORY_FIELDS } from "../companions/options";
import { requireOwnLooks } from "../companions/profile";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { itemsOf, type PackedFile, removePart } from "./parts";
import { storeFile } from "./place-files";
import type { Summary } from "./view";

async function bringPortrait(ctx: Context, userId: string, importId: number): Promise<string | undefined> {
  const part = await ctx.db.importPart.findFirst({ where: { importId, kind: "portrait" } });
  const [file] = part ? itemsOf<PackedFile>(part) : [];
  if (!part || !file) return undefined;
  const media = await storeFile(ctx, { userId }, file, await ctx.files.get(part.packId ?? ""));
  await removePart(ctx.db, part);
  return media?.id;
}

function refused(error: unknown): false {
  if (error instanceof Refusal) return false;
  throw error;
}

export async function fillForm(
  ctx: Context,
  user: User,
  importId: number,
  summary: Summary,
): Promise<"create" | "edit" | "progress"> {
  const { profile, format, single, speakers } = summary;
  if (!single) {
    if (format !== "card") return "progress";
    // His looks and his voice stay: changing those would take his portrait.
    await saveDraft(
      ctx,
      user.id,
      Object.fromEntries(STORY_FIELDS.map((name) => [name, profile?.fields[name]])),
    );
    return "edit";
  }
  if (!profile) {
    const { fields } = await draftOf(ctx.db, user.id, ctx.clock.now());
    if (!fields.name)
      await saveDraft(ctx, user.id, { name: speakers.find(({ role }) => role === "husband")?.name });
    return "create";
  }
  await saveDraft(ctx, user.id, profile.fields);
  if (format === "card") return "create";

  // The form asks this only on the way to a portrait, and this one comes ready.
  const isOwnLook = await requireOwnLooks(ctx.services.encoder, profile.fields).then(() => true, refused);
  const portraitId = isOwnLook && (await bringPortrait(ctx, user.id, importId));
  await changeDraft(ctx, user.id, ({ ownSeed }) => ({
    ownSeed: profile.ownSeed ?? ownSeed,
    voiceId: VOICES.find(({ id }) => id === profile.voiceId)?.id ?? null,
    ...(portraitId && { portraitId, portraitState: profile.generated ? "generated" : "illustration" }),
  }));
  return (await saveCompanion(ctx, user).catch(refused)) ? "progress" : "create";
}
