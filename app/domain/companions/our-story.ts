import { z } from "zod";
import type { Companion } from "~/platform/database/generated/client";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { TEXT_LIMITS } from "../limits";
import { heedAgeClaim } from "../safety/age-question";
import { withCare } from "../safety/own-words";
import { textField, tidy } from "../text";
import { OUR_FIELDS, type ProfileFields } from "./options";
import { requireFitToKeep, requireValid, withCareRules } from "./profile";
import { dateInWords, dateOf, readDate, storedDate, type TypedDate } from "./story-dates";

const ADULT = 18;
const EARLIEST_YEAR = 1900;

export type OurStory = Pick<Companion, "howWeMet" | "weddingDate" | "birthday">;

function optionalDate(example: string, problemWith: (date: TypedDate) => string | undefined) {
  return z
    .string()
    .default("")
    .transform((typed, check) => {
      if (tidy(typed) === "") return null;
      const date = readDate(typed, example);
      const problem = "problem" in date ? date.problem : problemWith(date);
      if (problem === undefined) return date as TypedDate;
      check.addIssue(problem);
      return z.NEVER;
    });
}

function storySchema(now: Date) {
  const checkYear = ({ year = EARLIEST_YEAR }: TypedDate) =>
    year < EARLIEST_YEAR || year > now.getUTCFullYear() + 1 ? "Please check the year" : undefined;
  return z.object({
    howWeMet: withCareRules(textField("How we met", TEXT_LIMITS.howWeMet, tidy)),
    weddingDate: optionalDate("13 March 2021", (date) =>
      date.year ? checkYear(date) : "Please add the year",
    ),
    birthday: optionalDate("2 September", checkYear),
  });
}

/** The story as it is kept. A year of birth is not: it only matters if it makes the user a minor. */
export async function readOurStory(ctx: Context, user: User, fields: ProfileFields): Promise<OurStory> {
  const now = ctx.clock.now();
  const { howWeMet, weddingDate, birthday } = requireValid(
    storySchema(now),
    fields,
    "Please check your story.",
  );
  if (birthday?.year && dateOf(storedDate(birthday)).plus({ years: ADULT }).toJSDate() > now) {
    await heedAgeClaim(ctx, user, "unclear");
  }
  return {
    howWeMet: howWeMet || null,
    weddingDate: weddingDate && storedDate(weddingDate),
    birthday: birthday && storedDate({ ...birthday, year: undefined }),
  };
}

/** As a form shows it. */
export function storyFields({ howWeMet, weddingDate, birthday }: OurStory) {
  return {
    howWeMet: howWeMet ?? "",
    weddingDate: weddingDate ? dateInWords(weddingDate) : "",
    birthday: birthday ? dateInWords(birthday) : "",
  };
}

/** Changes only the fields that are given. Resolves to any referral. */
export async function saveOurStory(ctx: Context, user: User, fields: ProfileFields): Promise<string> {
  const stored = await ctx.db.companion.findUnique({ where: { userId: user.id } });
  const shown: ProfileFields = stored ? storyFields(stored) : {};
  const changed = OUR_FIELDS.filter((name) => name in fields && tidy(fields[name] ?? "") !== shown[name]);
  if (!stored || changed.length === 0) return "";
  return withCare(ctx, user, tidy(fields.howWeMet ?? ""), async () => {
    await requireFitToKeep(ctx.services.encoder, fields);
    const story = await readOurStory(ctx, user, fields);
    const data = Object.fromEntries(changed.map((name) => [name, story[name]]));
    await ctx.db.companion.updateMany({ where: { id: stored.id }, data });
    return "";
  });
}
