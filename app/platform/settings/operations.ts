import { z } from "zod";

const dollars = z.coerce.number("must be an amount of dollars, such as 2.50").min(0, "must not be negative");

const whole = (least: number, most: number) => {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).max(most, { error });
};

const dataKey = z.string().min(32, "must have at least 32 characters: try `openssl rand -hex 32`").optional();

export const operationsSettings = {
  // The names that `fly storage create` sets.
  BUCKET_NAME: z.string().optional(),
  AWS_ENDPOINT_URL_S3: z
    .url({ protocol: /^https?$/, error: "must be an http:// or https:// address" })
    .optional(),
  AWS_ACCESS_KEY_ID: z.string().optional(),
  AWS_SECRET_ACCESS_KEY: z.string().optional(),
  AWS_REGION: z.string().default("auto"),
  BUCKET_ADDRESSING: z.enum(["host", "path"], "must be host or path").default("host"),
  DATA_KEY: dataKey,
  DATA_KEY_PREVIOUS: dataKey,
  LITEFS_DIR: z.string().optional(),
  LITEFS_URL: z.url({ protocol: /^http$/, error: "must look like http://localhost:20202" }).optional(),
  SEAL_AFTER_MINUTES: whole(0, 100_000).default(15),
  BACKUP_KEEP_DAYS: whole(1, 365).default(14),
  STOP_GRACE_SECONDS: whole(0, 280).default(5),
  METRICS_TOKEN: z
    .string()
    .min(16, "must have at least 16 characters: try `openssl rand -hex 16`")
    .optional(),
  ALERT_EMAIL: z.email("must be an email address").optional(),
  DAILY_BUDGET_USD: dollars.positive("must be above 0").optional(),
  PRICE_CHAT_INPUT: dollars.default(0.5),
  PRICE_CHAT_OUTPUT: dollars.default(1.5),
  PRICE_MODERATION: dollars.default(0.1),
  PRICE_SPEECH: dollars.default(0.06),
  PRICE_HEARING: dollars.default(0.007),
  PRICE_IMAGE: dollars.default(0.05),
  PRICE_SMS: dollars.default(0.012),
};

export type OperationsSettings = z.output<z.ZodObject<typeof operationsSettings>>;

export function operationsProblems(settings: OperationsSettings): string[] {
  // The AWS names may be set for some other program, so only the bucket's name switches storage on.
  if (!settings.BUCKET_NAME) return [];
  return (["AWS_ENDPOINT_URL_S3", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"] as const)
    .filter((name) => !settings[name])
    .map((name) => `${name} is missing: BUCKET_NAME needs it.`);
}
