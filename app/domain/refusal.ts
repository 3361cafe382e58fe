export type RefusalCode =
  | "invalid"
  | "wrong-login"
  | "needs-plan"
  | "forbidden"
  | "missing"
  | "conflict"
  | "too-large"
  | "unreadable"
  | "nothing-heard"
  | "too-often"
  | "our-fault"
  | "provider-fault"
  | "unavailable"
  | "storage-full";

/** Something that the user asked for and cannot have. Its message is shown to them as it is. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(
    message: string,
    readonly code: RefusalCode = "invalid",
    /** Messages that belong beside form fields, by field name. */
    readonly fields: Record<string, string> = {},
  ) {
    super(message);
  }

  static of(field: string, message: string, code?: RefusalCode): Refusal {
    return new Refusal(message, code, { [field]: message });
  }

  // The routes' bundle has its own copy of this class.
  static override [Symbol.hasInstance](value: unknown): boolean {
    return (value as Error | undefined)?.name === "Refusal";
  }
}
