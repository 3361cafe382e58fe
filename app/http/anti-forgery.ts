import { hashSecret, newSecret } from "~/domain/accounts/secrets";
import { Refusal } from "~/domain/refusal";
import { type Args, tokenCookie } from "./cookies";
import type { PostedForm } from "./request-context";

/** The token for this browser's forms. It stays the same, so that a second tab loses nothing. */
export async function formToken(args: Args): Promise<string> {
  const existing = await tokenCookie.read(args);
  if (existing) return existing;
  const token = newSecret();
  await tokenCookie.write(args, token);
  return token;
}

export async function requireToken(args: Args, form: PostedForm): Promise<void> {
  const expected = await tokenCookie.read(args);
  // Comparing hashes gives nothing away through timing.
  if (expected && hashSecret(expected) === hashSecret(form.text("csrf") ?? "")) return;
  throw new Refusal("This form has expired, or cookies are switched off. Please try again.", "forbidden");
}
