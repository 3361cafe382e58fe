import { afterAll, beforeAll } from "vitest";
import { checkCare } from "~/domain/safety/care-check";
import { embeddedEncoder } from "~/services/sentences/embedded-encoder";
import { MODELS_DIR } from "../support/models";

export const down = embeddedEncoder("/no/models/here");

/** The real encoder, started before the file's tests so that none of them falls back for waiting. */
export function startEncoder() {
  const encoder = embeddedEncoder(MODELS_DIR);
  beforeAll(() => encoder.embed(["Ready?"]), 60_000);
  afterAll(() => encoder.close());
  return { encoder, care: (text: string, ...earlier: string[]) => checkCare(encoder, text, earlier) };
}
