/** What a server's chat completions take. It is learned from the server's own answers. */
export interface Dialect {
  lengthField: "max_tokens" | "max_completion_tokens" | undefined;
  takesTemperature: boolean;
  takesSystemRole: boolean;
  /** The model thinks before it answers, and its thoughts count against the reply's length. */
  reasons: boolean;
  takesReasoningEffort: boolean;
}

export const USUAL_DIALECT: Dialect = {
  lengthField: "max_tokens",
  takesTemperature: true,
  takesSystemRole: true,
  reasons: false,
  takesReasoningEffort: true,
};

export const isNamedForReasoning = (model: string) => /\b(r1|qwq|thinking|reasoning|reasoner)\b/i.test(model);

const ROLE_COMPLAINT =
  /\bsystem\W{0,4}(role|message|prompt|instruction)|\brole\b.{0,80}\bsystem\b|\bsystem\b.{0,40}(support|allow)|developer instruction|roles must alternate|only user and assistant/i;

/** What to try after the server turned a request down with these words, if they name a field that can go. */
export function changeAskedFor(dialect: Dialect, status: number, said: string): Partial<Dialect> | undefined {
  const aboutRoles = dialect.takesSystemRole && ROLE_COMPLAINT.test(said);
  // llama.cpp reports a chat template's complaint as its own failure.
  if (status === 500 && aboutRoles) return { takesSystemRole: false };
  if (status !== 400 && status !== 422) return undefined;
  const sentEffort = dialect.reasons && dialect.takesReasoningEffort;
  if (sentEffort && /reasoning|think/i.test(said)) return { takesReasoningEffort: false };
  if (dialect.lengthField && /max_?(completion_|output_?|new_)?tokens/i.test(said)) {
    return { lengthField: dialect.lengthField === "max_tokens" ? "max_completion_tokens" : undefined };
  }
  if (dialect.takesTemperature && /temperature/i.test(said)) return { takesTemperature: false };
  if (aboutRoles) return { takesSystemRole: false };
  return sentEffort ? { takesReasoningEffort: false } : undefined;
}
