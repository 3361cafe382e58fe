import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { PASSWORD, PROFILE } from "./people";
import { Visitor } from "./visitor";

export async function createHusband(visitor, profile = {}) {
  for (const intent of ["portrait", "voice", "finish"])
    await visitor.post("/create-husband", { ...PROFILE, ...profile, intent });
}

/** Someone in their preview, made through the forms alone, for a server in another process. */
export async function newlywed(url, email = `${randomUUID()}@example.com`) {
  const visitor = Object.assign(new Visitor(url), { email });
  await visitor.post("/terms-of-service", { agree: "on" });
  await visitor.post("/signup", {
    fullName: "Robin",
    email: visitor.email,
    password: PASSWORD,
    confirmPassword: PASSWORD,
  });
  await createHusband(visitor);
  await visitor.post("/payment", { intent: "preview" });
  await visitor.post("/chatbot", { nickname: "love", timeZone: "America/New_York" });
  // Otherwise his greeting may take the answer that a test has prepared for its own message.
  while ((await visitor.get("/chatbot")).html.includes("<iframe")) await sleep(50);
  return visitor;
}
