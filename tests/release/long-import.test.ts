import { expect, test, vi } from "vitest";
import { idOn, preview, transcriptOf } from "../imports/importing";
import { spouse } from "../support/people";
import { heldReply } from "../support/replies";
import { sharedApp } from "../support/shared-app";

const app = sharedApp();

test("a long import waits for his reply, shows its progress, survives a restart and lets the chat go on", async () => {
  const her = await spouse(app);
  const reply = heldReply(app, "Still ", "here.");
  await her.post("/chatbot", { message: "Before" });
  const pressed = her
    .post("/import", { intent: "import", id: idOn(await preview(her, transcriptOf(3000))) })
    .catch(() => {});
  await vi.waitFor(
    async () => expect((await her.get("/import")).text).toContain("Importing: 0 of 3,000"),
    10_000,
  );
  reply.release();
  const count = () => app.ctx.db.message.count({ where: { companionId: her.companion.id } });
  await vi.waitFor(async () => expect(await count()).toBeGreaterThan(100), { timeout: 20_000, interval: 5 });
  await app.restart();
  await pressed;
  expect(await count()).toBeLessThan(3000);
  // Not `settled`, which would wait for 3,000 vectors.
  await her.post("/chatbot", { message: "Meanwhile" });
  await vi.waitFor(async () => expect((await her.get("/import")).text).toContain("Imported 3,000"), {
    timeout: 40_000,
    interval: 500,
  });
  const all = Array.from({ length: 3000 }, (_, n) => `Line ${n} of 2024-01-01`);
  await vi.waitFor(async () => expect((await her.messages()).at(-1).status).toBe("sent"), 20_000);
  expect((await her.messages()).map(({ content }) => content)).toEqual([
    ...all,
    "Before",
    "Still here.",
    "Meanwhile",
    "Still here.",
  ]);
  await her.post("/chatbot/clear", {});
  await app.settled();
  expect(await app.ctx.db.import.count({ where: { userId: her.user.id } })).toBe(0);
}, 90_000);
