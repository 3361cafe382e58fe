import { z } from "zod";

const part = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("text"), text: z.string().min(1) }),
  z.strictObject({
    type: z.literal("image_url"),
    image_url: z.strictObject({ url: z.string().regex(/^data:image\/(png|jpeg|webp|gif);base64,./) }),
  }),
]);

const message = z.strictObject({
  role: z.enum(["system", "user", "assistant"]),
  content: z.union([z.string().regex(/\S/), z.array(part).min(1)]),
});

export const completionBody = z.strictObject({
  model: z.string(),
  messages: z.array(message),
  max_tokens: z.int().positive().optional(),
  max_completion_tokens: z.int().positive().optional(),
  temperature: z.number().min(0).max(1.5).optional(),
  reasoning_effort: z.enum(["none", "low", "medium", "high"]).optional(),
  stream: z.literal(true),
});

export const moderationBody = z.strictObject({
  model: z.literal("mistral-moderation-2603"),
  input: z.array(z.string().min(1)).min(1),
});

export type CompletionBody = z.output<typeof completionBody>;

export function textOf({ content }: CompletionBody["messages"][number]): string {
  if (typeof content === "string") return content;
  return content.map((item) => (item.type === "text" ? item.text : "")).join("");
}

/** The rules of Mistral's own chat template, which is the strictest in common use. */
export function breachOf({ messages }: CompletionBody): string | undefined {
  const turns = messages[0]?.role === "system" ? messages.slice(1) : messages;
  if (turns.some(({ role }, index) => role !== (index % 2 ? "assistant" : "user"))) {
    return "After the optional system message, roles must alternate, starting with the user.";
  }
  if (turns.at(-1)?.role !== "user") return "The last message must be from the user.";
  const parts = turns.flatMap(({ content }) => (typeof content === "string" ? [] : content));
  return parts.filter(({ type }) => type === "image_url").length > 8 ? "At most 8 images." : undefined;
}
