import { voiceFor } from "~/services/speech/catalogue";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { changeDraft, NO_PORTRAIT } from "./draft";
import { STORY_FIELDS } from "./options";
import { requestPortrait } from "./portrait";
import { voiceSchema } from "./profile";
import { READY_MADE } from "./ready-made";

/** Fills the form with a ready-made husband, his face and his voice. Words that the user wrote stay. */
export async function startFrom(ctx: Context, user: User, id: string): Promise<void> {
  const him = Object.hasOwn(READY_MADE, id) && READY_MADE[id];
  if (!him) throw new Refusal("Please choose one of the husbands shown.");
  await changeDraft(ctx, user.id, ({ fields: typed }) => {
    const own = STORY_FIELDS.filter(
      (name) =>
        typed[name]?.trim() && Object.values(READY_MADE).every(({ fields }) => fields[name] !== typed[name]),
    );
    return {
      ...NO_PORTRAIT,
      ownSeed: him.ownSeed,
      voiceId: voiceFor(voiceSchema.parse(him.fields)).voice.id,
      fields: {
        ...typed,
        ...him.fields,
        lookNote: "",
        ...Object.fromEntries(own.map((name) => [name, typed[name]])),
      },
    };
  });
  await requestPortrait(ctx, user, true);
}
