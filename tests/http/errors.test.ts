import { brotliCompressSync, constants } from "node:zlib";
import { expect, test } from "vitest";
import { spouse } from "../support/people";
import { sharedApp } from "../support/shared-app";
import { Visitor } from "../support/visitor";

const app = sharedApp();
const stranger = () => new Visitor(app.url);

async function withoutTable(table, work) {
  await app.ctx.db.$executeRawUnsafe(`ALTER TABLE ${table} RENAME TO Hidden`);
  return work().finally(() => app.ctx.db.$executeRawUnsafe(`ALTER TABLE Hidden RENAME TO ${table}`));
}

test("old addresses redirect, unknown pages go home, and missing files are 404", async () => {
  const answer = async (path) => {
    const { status, headers } = await stranger().fetch(path);
    return headers.get("Location") ?? status;
  };
  for (const page of ["terms-of-service", "login", "signup", "create-husband", "payment", "chatbot"]) {
    expect(await answer(`/${page}.html`)).toBe(`/${page}`);
  }
  for (const path of ["/nowhere", "/a/b/c", "/old.html"]) expect(await answer(path)).toBe("/");
  for (const path of ["/media/none", "/assets/none.js", "/webhooks/none", "/none.png"])
    expect(await answer(path)).toBe(404);
});

test("without the database, pages are a 503 with the two buttons", async () => {
  await withoutTable("Secret", async () => {
    const page = await stranger().get("/login");
    expect(page.status).toBe(503);
    expect(page.text).toMatch(/Configuration Error.*Retry Connection.*Back to Login/);
    expect((await stranger().fetch("/healthz")).status).toBe(503);
  });
  expect((await stranger().fetch("/healthz")).status).toBe(200);
});

test("/healthz fails while the database can be read but not written", async () => {
  const status = async () => (await stranger().fetch("/healthz")).status;
  await app.ctx.db.$executeRawUnsafe("PRAGMA query_only = ON");
  await expect.poll(status).toBe(503);
  expect((await stranger().get("/login")).status).toBe(200);
  await app.ctx.db.$executeRawUnsafe("PRAGMA query_only = OFF");
  expect(await status()).toBe(200);
});

test("any other failure gives a request id that is in the log, and no detail", async () => {
  const visitor = await spouse(app);
  const page = await withoutTable("AccessPeriod", () => visitor.get("/chatbot"));
  const id = page.headers.get("X-Request-Id");
  expect(page.status).toBe(500);
  expect(page.text).toMatch(new RegExp(`Error loading chat.*Create Your Husband Now.*${id}`));
  expect(page.html).not.toContain("AccessPeriod");
  expect(app.logs.some((line) => line.includes("request.failed") && line.includes(id))).toBe(true);
});

test("a body over the limit is refused by name, and a photo over it keeps the text", async () => {
  const visitor = await spouse(app);
  expect(await visitor.post("/settings", { nickname: "n".repeat(300_000) })).toMatchObject({
    status: 413,
    text: expect.stringContaining("256 kB"),
  });
  const page = await visitor.post("/chatbot", {
    image: new Blob([new Uint8Array(21 * 2 ** 20)]),
    message: "look at this",
  });
  expect(page).toMatchObject({ status: 413, text: expect.stringContaining("at most 20 MB") });
  expect(page.html).toContain("look at this</textarea>");
});

test("the chat stays within its budget of markup, at any length", async () => {
  const visitor = await spouse(app, { portrait: true });
  const words = (await visitor.get("/terms")).text.split(" ");
  let seed = 1;
  const word = () => {
    seed = (seed * 48271) % 2147483647;
    return words[seed % words.length];
  };
  const data = Array.from({ length: 3000 }, (_, n) => ({
    companionId: visitor.companion.id,
    sender: n % 2 ? "husband" : "user",
    content: Array.from({ length: 50 }, word).join(" ").slice(0, 200),
    createdAt: app.clock.now(),
  }));
  await app.ctx.db.message.createMany({ data });

  const { html } = await visitor.get("/chatbot");
  expect(brotliCompressSync(html, { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } }).length).toBeLessThan(
    30_000,
  );
  expect(html).not.toContain('rel="stylesheet"');
});
