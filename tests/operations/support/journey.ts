import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { newlywed as inPreview } from "../../support/newlywed";
import { textOf } from "../../support/visitor";

/** From the terms to a chat in its preview, by HTTP alone, for a server in another process. */
export async function newlywed(url: string, email = `${randomUUID()}@example.com`) {
  const visitor = await inPreview(url, email);
  expect((await visitor.get("/")).path).toBe("/chatbot");

  /** The finished messages that the chat shows. */
  async function shown(sender: "user" | "husband"): Promise<string[]> {
    const { html } = await visitor.get("/chatbot");
    const messages = html.matchAll(/data-sender="(\w+)"(?: class="far")?>.*?<p>(.*?)<\/p>/gs);
    return [...messages].filter(([, from]) => from === sender).map(([, , body]) => textOf(body).trim());
  }
  const send = (message: string, fields = {}) =>
    visitor.post("/chatbot", { message, key: randomUUID(), ...fields });

  return Object.assign(visitor, {
    email,
    shown,
    send,
    /** Sends a message, and resolves to his answer. */
    async ask(message: string, fields = {}) {
      const before = (await shown("husband")).length;
      expect((await send(message, fields)).status).toBe(200);
      await expect.poll(() => shown("husband"), { interval: 200 }).toHaveLength(before + 1);
      return (await shown("husband")).at(-1);
    },
  });
}
