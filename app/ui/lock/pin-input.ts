/** Hidden as it is typed, and not offered to a password manager, which would fill it in for anyone. */
export const PIN_INPUT = {
  type: "password",
  inputMode: "numeric",
  autoComplete: "one-time-code",
  required: true,
} as const;
