import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { startChatSandbox } from "~/sandbox/chat";
import { baseEnv } from "../support/app";
import { watch } from "../support/events";
import { newlywed } from "../support/newlywed";
import { heldReply } from "../support/replies";
import { spawnServer } from "../support/server-process";

test("killing the server in mid-reply loses no message and leaves no chat stuck", async ({
  onTestFinished,
}) => {
  const chat = await startChatSandbox();
  const env = { ...(await baseEnv()), ...chat.env, EMBEDDED_SPEECH: "off" };
  let server = await spawnServer(env);
  onTestFinished(async () => {
    await server.kill();
    await chat.close();
    rmSync(env.DATA_DIR, { recursive: true });
  });

  const visitor = await newlywed(env.APP_URL);
  heldReply({ chat }, "I was about to ", "");
  const stream = await watch(visitor);
  await visitor.post("/chatbot", { message: "I made soup for lunch" });
  await expect.poll(() => stream.text).toBe("I was about to");
  await server.kill();

  chat.answerWith(() => "Here I am again.");
  server = await spawnServer(env);
  await expect.poll(async () => (await visitor.get("/chatbot")).text).toContain("Here I am again.");
  const { text } = await visitor.get("/chatbot");
  expect(text.match(/I made soup for lunch|Here I am again|I was about to|is typing/g)).toEqual([
    "I made soup for lunch",
    "Here I am again",
  ]);
});
