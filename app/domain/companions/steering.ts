import { z } from "zod";
import { timeZoneField } from "../accounts/time-zones";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { TEXT_LIMITS } from "../limits";
import { Refusal } from "../refusal";
import { forbiddenText, judgeContent } from "../safety/content";
import { CUTS } from "../safety/cuts";
import { withCare } from "../safety/own-words";
import { textField, tidy } from "../text";
import { withCareRules } from "./profile";

export const DEFAULT_NICKNAME = "beautiful";

export const nicknameSchema = z.object({
  nickname: withCareRules(
    textField("Nickname", TEXT_LIMITS.name).refine((nickname) => nickname !== "", "Please enter a nickname"),
  ),
  timeZone: timeZoneField,
});

const typed = z.string().default("");

/** Takes any text, so that the care check reads even what `steeringRules` then refuses. */
export const steeringSchema = z.object({
  pronouns: typed,
  aboutMe: typed,
  replyLength: z.enum(["short", "medium", "long"], "Please choose a reply length").default("short"),
  talkStyle: typed,
});

const steeringRules = z.object({
  pronouns: withCareRules(textField("Pronouns", TEXT_LIMITS.name)),
  aboutMe: textField("About me", TEXT_LIMITS.aboutMe, tidy).superRefine((text, check) => {
    const { forbidden } = judgeContent(text);
    if (forbidden) check.addIssue(forbiddenText(forbidden));
  }),
  talkStyle: withCareRules(textField("How he should talk", TEXT_LIMITS.talkStyle, tidy)),
});

export function saveSteering(
  ctx: Context,
  user: User,
  form: z.output<typeof steeringSchema>,
): Promise<string> {
  return withCare(ctx, user, tidy(`${form.aboutMe}\n${form.talkStyle}`), async (care) => {
    const { data, error } = steeringRules.safeParse(form);
    if (!data) {
      const fields = Object.fromEntries(error.issues.map(({ path, message }) => [path[0], message]));
      throw new Refusal(String(Object.values(fields)[0]), "invalid", fields);
    }
    const { forbidden } = judgeContent(`${data.aboutMe}\n${data.talkStyle}`, care);
    if (forbidden && care.sexual >= CUTS.sexual.sure) throw new Refusal(forbiddenText(forbidden));
    await ctx.db.user.update({
      where: { id: user.id },
      data: {
        replyLength: form.replyLength,
        pronouns: data.pronouns || null,
        aboutMe: data.aboutMe || null,
        talkStyle: data.talkStyle || null,
      },
    });
    return "Saved. He will keep it in mind from his next reply.";
  });
}

export async function saveNickname({ db }: Context, userId: string, form: z.output<typeof nicknameSchema>) {
  return db.user.update({
    where: { id: userId },
    data: { nickname: form.nickname, timeZone: form.timeZone },
  });
}

export async function saveTimeZone({ db }: Context, id: string, timeZone: string | null): Promise<void> {
  await db.user.update({ where: { id }, data: { timeZone } });
}
