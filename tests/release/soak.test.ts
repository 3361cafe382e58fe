import { randomUUID } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import express from "express";
import { expect, test } from "vitest";
import { accessOf } from "~/domain/billing/access";
import { HOUR } from "~/platform/clock";
import { startChatSandbox } from "~/sandbox/chat";
import { startCoinbaseSandbox } from "~/sandbox/coinbase/start";
import { movableClock } from "~/sandbox/payments/time";
import { startPaypalSandbox } from "~/sandbox/paypal/start";
import { listenOnLoopback } from "~/sandbox/sandbox";
import { startStripeSandbox } from "~/sandbox/stripe/start";
import { METHODS, press } from "../billing/providers";
import { ADDRESS } from "../billing/shopper";
import { baseEnv } from "../support/app";
import { spouse } from "../support/people";
import { spawnServer } from "../support/server-process";
import { openStored } from "../support/stored";
import { unreliableProxy } from "./support/unreliable-proxy";

const KILLS = Number(process.env.SOAK_KILLS ?? 100);
const FAULTS = ["hang", "reset", "nonsense", "lost answer"];

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

/** The providers run in this process, so that they outlive each kill. */
async function startWorld(fault) {
  const env = { ...(await baseEnv()), EMBEDDED_SPEECH: "off" };
  const stateDir = join(env.DATA_DIR, "sandbox");
  const options = { appUrl: env.APP_URL, stateDir, clock: movableClock(stateDir) };
  const chat = await startChatSandbox();
  chat.answerWith(async function* () {
    for (const word of "I heard every word of that.".split(" ")) yield await sleep(25, `${word} `);
  });
  const [stripe, paypal, coinbase] = await Promise.all(
    [startStripeSandbox, startPaypalSandbox, startCoinbaseSandbox].map((start) => start(options)),
  );
  const site = await listenOnLoopback(express().use("/sandbox", stripe.pages, paypal.pages, coinbase.pages));
  const parts = [chat, stripe, paypal, coinbase, site];
  for (const part of parts) Object.assign(env, part.env);
  for (const name of ["CHAT_BASE_URL", "STRIPE_API_URL", "PAYPAL_API_URL", "COINBASE_API_URL"]) {
    parts.push(await unreliableProxy(env[name], fault));
    env[name] = parts.at(-1).url;
  }
  return {
    env,
    clock: options.clock,
    stripe,
    paypal,
    site,
    close: () => Promise.all(parts.map((part) => part.close())),
  };
}

test("kills and faulty providers lose nothing acknowledged, double nothing, and leave no chat stuck", async ({
  onTestFinished,
}) => {
  let soaking = true;
  const world = await startWorld(
    () => soaking && random() < 0.15 && FAULTS[Math.floor(random() * FAULTS.length)],
  );
  const { env, clock } = world;
  let server = await spawnServer(env);
  const db = await openStored(env);
  const app = { url: env.APP_URL, ctx: { db, clock } };
  onTestFinished(async () => {
    soaking = false;
    await Promise.all([server.kill(), world.close(), db.$disconnect()]);
    rmSync(env.DATA_DIR, { recursive: true });
  });

  /** Tries again, as a person would, until it gives something or the soak is over. */
  async function insist(attempt) {
    while (soaking) {
      const result = await attempt().catch(() => undefined);
      if (result) return result;
      await sleep(200);
    }
  }
  async function post(visitor, path, fields) {
    const response = await visitor.fetch(path, { method: "POST", body: await visitor.form(fields) });
    await response.arrayBuffer();
    return response.status === 303 && response.headers.get("Location");
  }

  const chatters = await Promise.all(Array.from({ length: 8 }, () => spouse(app)));
  const acknowledged = [];
  async function talk(visitor) {
    while (soaking) {
      const key = randomUUID();
      const message = `Note ${key}`;
      if ((await insist(() => post(visitor, "/chatbot", { key, message }))) === "/chatbot")
        acknowledged.push(message);
      await sleep(random() * 400);
    }
  }

  const payers = [];
  async function shop() {
    while (soaking) {
      const visitor = await insist(() => spouse(app, { plan: null }));
      const method = METHODS[payers.length % METHODS.length];
      const checkout = await insist(() => post(visitor, "/payment", { ...ADDRESS, plan: "basic", method }));
      if (!checkout) return;
      expect(await press(checkout.replace(env.APP_URL, world.site.url), "pay")).toBeDefined();
      const payer = { id: visitor.user.id, keyId: visitor.user.keyId, method };
      if (payers.push(payer) % 2) continue;
      payer.divorced = Boolean(
        await insist(() => post(visitor, "/divorce", { confirmation: "CONFIRM_DIVORCE" })),
      );
    }
  }

  const people = Promise.all([...chatters.map(talk), shop()]);
  for (let kill = 0; kill < KILLS; kill++) {
    // Most lives last until messages flow, however slowly this machine starts. The rest end while warming up.
    const before = acknowledged.length;
    if (random() < 0.7) await expect.poll(() => acknowledged.length).toBeGreaterThan(before);
    await sleep(random() * 800);
    await server.kill();
    if (kill === KILLS - 1) {
      soaking = false;
      await people;
      // Past every retry's wait, and the next reconciliation.
      clock.advance(26 * HOUR);
    }
    server = await spawnServer(env);
  }

  const divorced = payers.filter((payer) => payer.divorced);
  console.log(
    `${KILLS} kills: ${acknowledged.length} messages, ${payers.length} payments, ${divorced.length} divorces`,
  );
  expect.soft(acknowledged.length).toBeGreaterThan(KILLS);
  expect(divorced.length).toBeGreaterThan(3);

  await expect.poll(() => db.message.count({ where: { status: "pending" } })).toBe(0);
  const rows = await db.message.findMany({ where: { sender: "user" } });
  const stored = new Set(rows.map(({ content }) => content));
  expect(stored.size).toBe(rows.length);
  expect(acknowledged.filter((message) => !stored.has(message))).toEqual([]);
  for (const chatter of chatters) {
    const replies = (await chatter.messages()).filter(({ sender }) => sender !== "system");
    expect(replies.at(-1).sender).toBe("husband");
    const his = replies.filter(({ sender }) => sender === "husband");
    expect(new Set(his.map(({ answersId }) => answersId)).size).toBe(his.length);
    expect(
      his.filter(({ status, content }) => status === "sent" && content !== "I heard every word of that."),
    ).toEqual([]);
  }

  const keys = () => readdirSync(join(env.DATA_DIR, "keys"));
  for (const { id: userId, keyId, method, divorced } of payers) {
    await expect.poll(() => db.payment.count({ where: { order: { userId } } }), { message: method }).toBe(1);
    expect(await accessOf(db, userId, clock.now()), method).toMatchObject({ plan: "basic" });
    if (divorced === undefined) expect(keys()).toContain(keyId);
    if (!divorced) continue;
    expect(await db.companion.count({ where: { userId } })).toBe(0);
    await expect.poll(keys).not.toContain(keyId);
    const renewing = { userId, method: { not: "crypto" }, status: { in: ["active", "failing"] } };
    await expect.poll(() => db.order.count({ where: renewing }), { message: method }).toBe(0);
  }
  const subscriptions =
    world.stripe.state.subscriptions.length +
    world.paypal.state.subscriptions.filter(({ status }) => status !== "APPROVAL_PENDING").length;
  expect(subscriptions).toBe(payers.filter(({ method }) => method !== "crypto").length);
  expect(await db.$queryRaw`PRAGMA integrity_check`).toEqual([{ integrity_check: "ok" }]);
}, 36_000_000);
