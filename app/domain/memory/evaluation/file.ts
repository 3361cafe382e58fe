import { DateTime } from "luxon";
import { z } from "zod";
import { SPEAKING_STYLES, TONES } from "~/services/speech/catalogue";
import { Refusal } from "../../refusal";

const PROBLEMS_SHOWN = 5;

const turnId = z.union([z.string(), z.number()], "expected a string or a number").transform(String);

const turn = z.object({
  id: turnId,
  sender: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["user", "husband"])),
  name: z.string(),
  text: z.string(),
  at: z
    .string()
    .trim()
    .transform((at) => DateTime.fromISO(at.replace(" ", "T"), { zone: "utc", setZone: true }))
    .refine((at) => at.isValid, "expected an ISO time, such as 2025-03-01T19:30:00Z"),
});

const said = z.string().trim();

/** Whatever is left out gets a plain default. */
const profile = z
  .object({
    name: said,
    occupation: said,
    biography: said,
    hobbies: said,
    age: z.coerce.number().int(),
    tone: said.toLowerCase().pipe(z.enum(TONES)),
    speakingStyle: said.toLowerCase().pipe(z.enum(SPEAKING_STYLES)),
  })
  .partial();

const conversation = z
  .object({
    profile: profile.optional(),
    turns: z.array(turn).min(1, "expected at least one turn"),
    questions: z.array(z.object({ text: z.string(), evidence: z.array(turnId).default([]) })),
  })
  .superRefine(({ turns }, context) => {
    const seen = new Set<string>();
    for (const [at, { id }] of turns.entries()) {
      if (seen.has(id))
        context.addIssue({ code: "custom", path: ["turns", at, "id"], message: `"${id}" is used twice` });
      seen.add(id);
    }
  });

const file = z
  .array(conversation, "expected a list of conversations, each with turns and questions")
  .refine((all) => all.some(({ questions }) => questions.length > 0), {
    error: "expected at least one question",
  });

export type LabelledConversation = z.output<typeof conversation>;

export function parseConversations(text: string): LabelledConversation[] {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`It is not JSON: ${(error as Error).message}`);
  }
  const { data, error } = file.safeParse(json);
  if (data) return data;
  const problems = error.issues.map(
    ({ path, message }) => `${z.core.toDotPath(path) || "The file"}: ${message}`,
  );
  const unshown = problems.length - PROBLEMS_SHOWN;
  throw new Refusal(
    [...problems.slice(0, PROBLEMS_SHOWN), ...(unshown > 0 ? [`and ${unshown} more`] : [])].join("\n"),
  );
}
