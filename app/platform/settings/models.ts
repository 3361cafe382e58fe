import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

const address = z
  .url({ protocol: /^https?$/, error: "must be an http:// or https:// address" })
  .transform((url) => url.replace(/\/+$/, ""));

const count = (least: number) => {
  const error = `must be a whole number, ${least} or more`;
  return z.coerce.number({ error }).int({ error }).min(least, { error });
};

const DOLLARS = "must be an amount of dollars, such as 2.50";
const price = z.coerce.number(DOLLARS).min(0, DOLLARS);

const PERCENT = "must be a whole percentage from 0 to 100";
const percent = z
  .string()
  .regex(/^(100|\d\d?) ?%?$/, PERCENT)
  .transform((typed) => Number.parseInt(typed, 10));

export const modelsSettings = {
  MISTRAL_API_KEY: z.string().optional(),
  MISTRAL_API_URL: address.default("https://api.mistral.ai"),
  MISTRAL_MODERATION_MODEL: z.string().default("mistral-moderation-2603"),
  CHAT_BASE_URL: address.optional(),
  CHAT_MODEL: z.string().optional(),
  CHAT_API_KEY: z.string().optional(),
  CHAT_CONTEXT_TOKENS: count(512).optional(),
  CHAT_HISTORY_TOKENS: count(100).default(12_000),
  CHAT_MODEL_SIZE: z.enum(["small", "large"]).optional(),
  CHAT_VISION: z.enum(["on", "off"]).optional(),
  EMBEDDED_CHAT_MODEL: z.string().optional(),
  EMBEDDED_CHAT_THREADS: count(1).optional(),
  SECOND_CHAT_MODEL: z.string().optional(),
  SECOND_CHAT_SHARE: percent.optional(),
  SECOND_CHAT_BASE_URL: address.optional(),
  SECOND_CHAT_API_KEY: z.string().optional(),
  SECOND_CHAT_CONTEXT_TOKENS: count(512).optional(),
  SECOND_CHAT_MODEL_SIZE: z.enum(["small", "large"]).optional(),
  SECOND_CHAT_VISION: z.enum(["on", "off"]).optional(),
  PRICE_SECOND_CHAT_INPUT: price.optional(),
  PRICE_SECOND_CHAT_OUTPUT: price.optional(),
};

export type ModelsSettings = z.output<z.ZodObject<typeof modelsSettings>>;

/** An installation that has the earlier default keeps it, since another model would change every husband. */
export function defaultChatModel(modelsDir: string): string {
  const earlier = "SmolLM2-1.7B-Instruct";
  return `HuggingFaceTB/${existsSync(join(modelsDir, `${earlier}.Q8_0.gguf`)) ? earlier : "SmolLM3-3B:q4"}`;
}

export const MISTRAL_CHAT_MODEL = "mistral-small-latest";

function secondModelProblems(settings: ModelsSettings): string[] {
  const { SECOND_CHAT_MODEL: model, SECOND_CHAT_BASE_URL: ownServer, MISTRAL_API_KEY } = settings;
  const problems = [
    !model &&
      (ownServer || settings.SECOND_CHAT_SHARE) &&
      "SECOND_CHAT_MODEL is missing: name the second model, or remove the other SECOND_CHAT_ settings.",
    model &&
      !(ownServer || settings.CHAT_BASE_URL || MISTRAL_API_KEY) &&
      "SECOND_CHAT_MODEL needs a server: set SECOND_CHAT_BASE_URL, CHAT_BASE_URL or MISTRAL_API_KEY.",
    model &&
      model === (settings.CHAT_MODEL ?? (MISTRAL_API_KEY && MISTRAL_CHAT_MODEL)) &&
      "SECOND_CHAT_MODEL names the first model. Husbands and figures go by the name, so the two must differ.",
    settings.SECOND_CHAT_API_KEY && !ownServer && "SECOND_CHAT_API_KEY needs SECOND_CHAT_BASE_URL.",
  ];
  return problems.filter((problem) => typeof problem === "string");
}

export function modelsProblems(settings: ModelsSettings): string[] {
  const problems = secondModelProblems(settings);
  if (settings.CHAT_BASE_URL && !settings.CHAT_MODEL) {
    problems.push("CHAT_MODEL is missing: name the model that the server at CHAT_BASE_URL should use.");
  }
  if (settings.CHAT_API_KEY && !settings.CHAT_BASE_URL) {
    problems.push("CHAT_API_KEY needs CHAT_BASE_URL. For Mistral, set MISTRAL_API_KEY instead.");
  }
  if (settings.CHAT_MODEL && !settings.CHAT_BASE_URL && !settings.MISTRAL_API_KEY) {
    problems.push(
      "CHAT_MODEL needs CHAT_BASE_URL or MISTRAL_API_KEY. For a model on this machine, set EMBEDDED_CHAT_MODEL.",
    );
  }
  return problems;
}
