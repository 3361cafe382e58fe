import { createHash } from "node:crypto";
import { z } from "zod";
import type { Looks } from "~/services/images/looks";
import { read } from "~/services/reader/reader";
import type { Encoder } from "~/services/sentences/encoder";
import { characterCount, TEXT_LIMITS } from "../limits";
import { Refusal } from "../refusal";
import { profileProblem } from "../safety/content";
import { CUTS } from "../safety/cuts";
import { isSuggestive, subjectProblem } from "../safety/subject-rules";
import { oneLine, textField, tidy } from "../text";
import { CHOICES, LOOKS_FIELDS, type ProfileFields, readAge, SHORTEST_BIOGRAPHY } from "./options";

export const SEED_RANGE = 2147483647;

/** Text that reaches his prompt, and so must pass the care rules. */
export function withCareRules(field: ReturnType<typeof textField>) {
  return field.superRefine((text, check) => {
    const problem = profileProblem(text);
    if (problem) check.addIssue(problem);
  });
}

function story(label: string, limit: number, least: number, missing: string, short: string, clean = oneLine) {
  return withCareRules(
    textField(label, limit, clean)
      .refine((text) => text !== "", missing)
      .refine((text) => characterCount(text) >= least, short),
  );
}

const shortText = (label: string) =>
  story(label, TEXT_LIMITS.name, 2, `${label} is required`, `${label} must be at least 2 characters`);

function choice<Value extends string>({ label, values }: { label: string; values: readonly Value[] }) {
  return z.enum(values, `${label} is required`);
}

function optionalChoice<Value extends string>({
  label,
  values,
}: {
  label: string;
  values: readonly Value[];
}) {
  return z.preprocess(
    (typed) => typed || null,
    z.enum(values, `Please choose ${label.toLowerCase()} from the list`).nullable(),
  );
}

const lookNote = textField("The description", TEXT_LIMITS.lookNote)
  .superRefine((text, check) => {
    const problem =
      text && (subjectProblem(text) ?? (isSuggestive(text) && "His portrait cannot be sexual."));
    if (problem) check.addIssue(problem);
  })
  .transform((text) => text || null);

export const looksSchema = z.object({
  age: z
    .string()
    .default("")
    .transform((typed, check) => {
      const age = readAge(typed);
      if (typeof age === "number") return age;
      check.addIssue(age.problem);
      return z.NEVER;
    }),
  ethnicity: choice(CHOICES.ethnicity),
  eyeColor: choice(CHOICES.eyeColor),
  bodyType: choice(CHOICES.bodyType),
  hairLength: choice(CHOICES.hairLength),
  hairColor: choice(CHOICES.hairColor),
  beard: optionalChoice(CHOICES.beard),
  glasses: optionalChoice(CHOICES.glasses),
  lookNote,
});

export const voiceSchema = z.object({
  speakingStyle: choice(CHOICES.speakingStyle),
  voiceType: choice(CHOICES.voiceType),
  tone: choice(CHOICES.tone),
});

export const profileSchema = z.object({
  name: shortText("Name"),
  occupation: shortText("Occupation"),
  biography: story(
    "Biography",
    TEXT_LIMITS.biography,
    SHORTEST_BIOGRAPHY,
    "Biography is required",
    `Biography must be at least ${SHORTEST_BIOGRAPHY} characters`,
    tidy,
  ),
  hobbies: story(
    "Interests & Hobbies",
    TEXT_LIMITS.hobbies,
    10,
    "Interests & Hobbies are required",
    "Please provide more detail about hobbies",
    tidy,
  ),
  ...looksSchema.shape,
  ...voiceSchema.shape,
});

/** The schemas judge by words alone. Before a text is kept, the reader gets its say too. */
export async function requireFitToKeep(encoder: Encoder, fields: ProfileFields): Promise<void> {
  for (const field of ["occupation", "biography", "hobbies", "howWeMet"] as const) {
    const text = (fields[field] ?? "").slice(0, 2 * TEXT_LIMITS.biography);
    const { scores } = await read(encoder, text, ["sexual"]);
    const problem = !profileProblem(text) && profileProblem(text, scores);
    if (problem) throw Refusal.of(field, problem);
  }
}

export async function requireOwnLooks(encoder: Encoder, { lookNote }: ProfileFields): Promise<void> {
  const { scores } = await read(encoder, (lookNote ?? "").slice(0, TEXT_LIMITS.lookNote), ["imitation"]);
  if (scores.imitation < CUTS.imitation) return;
  throw Refusal.of("lookNote", "He cannot look like a real person. Please describe his features instead.");
}

/** Parses part of the form, or refuses with the summary and each field's first problem. */
export function requireValid<Schema extends z.ZodType>(
  schema: Schema,
  fields: ProfileFields,
  summary: string,
) {
  const result = schema.safeParse(fields);
  if (result.success) return result.data;
  const problems: Record<string, string> = {};
  for (const { path, message } of result.error.issues) problems[String(path[0])] ??= message;
  throw new Refusal(summary, "invalid", problems);
}

export function consistentSeed(looks: Looks): number {
  const traits = LOOKS_FIELDS.map((trait) => looks[trait]).join();
  return createHash("sha256").update(traits).digest().readUInt32BE() % SEED_RANGE;
}

/** The seed for his pictures: without `ownSeed`, everyone who chose alike would share a face. */
export function pictureSeed(seeds: { consistentSeed: number; ownSeed: number }): number {
  return (seeds.consistentSeed + seeds.ownSeed) % SEED_RANGE;
}
