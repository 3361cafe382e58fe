import { randomUUID } from "node:crypto";
import { unzipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { healthOf } from "~/domain/operations/console/health";
import { DAY } from "~/platform/clock";
import { listenOnLoopback } from "~/sandbox/sandbox";
import { quiet, shopper } from "../billing/shopper";
import { spouse } from "../support/people";
import { sharedApp } from "../support/shared-app";
import { Visitor } from "../support/visitor";
import { operator } from "./operator";

const app = sharedApp();
const pageOf = ({ user }) => `/admin/support/${user.id}`;
let helper;
beforeAll(async () => {
  helper = await operator(app);
});

async function recordOf({ user }) {
  const rows = await helper.csv("record", "actions");
  return rows
    .filter((row) => row[3] === user.id)
    .map(([, who, action]) => `${action}, ${who}`)
    .reverse();
}

test("an account is found as the command finds it, shows no chat, and the look-up is recorded once", async () => {
  const robin = await shopper(app, { email: "o'neil@example.com" });
  await robin.buy("card");
  await robin.say("I keep bees in secret");
  const [payment] = await robin.payments();
  for (const who of ["O'Neil@Example.com ", payment.id]) {
    const page = await helper.post("/admin/support?index", { who });
    expect(page.path).toBe(pageOf(robin));
    expect(page.text).toContain("$35 paid");
    expect(page.html).not.toMatch(/bees|Theo/);
  }
  expect(await recordOf(robin)).toEqual([`look up, ${helper.user.email}`]);

  const missing = await helper.post("/admin/support?index", { who: "nobody@example.com" });
  expect([missing.status, missing.html]).toEqual([
    404,
    expect.stringContaining('value="nobody@example.com"'),
  ]);
});

test("days are granted once for a double tap, and renewal, suspension and unlocking reach the account", async () => {
  const robin = await shopper(app);
  await robin.buy("card", { plan: "premium" });
  const act = (intent, fields = {}) => helper.post(pageOf(robin), { intent, ...fields });
  const form = { days: " 7", plan: "", key: randomUUID() };
  await Promise.all([act("grant", form), act("grant", form)]);
  const [paid, ...granted] = await robin.periods();
  expect(granted).toMatchObject([{ plan: "premium", endsAt: new Date(+paid.endsAt + 7 * DAY) }]);
  for (const days of ["", "0", "1.5", "soon"])
    expect((await act("grant", { days })).text).toContain("Days must be");

  await act("cancel-renewal");
  await quiet(app);
  expect(await robin.atProvider("card")).toMatchObject({ cancelAtPeriodEnd: true });
  await act("suspend");
  expect((await robin.get("/chatbot")).text).toContain("This account is suspended.");
  await act("unlock");
  expect((await robin.say("Hello")).status).toBe(200);
  expect((await recordOf(robin)).filter((line) => !line.startsWith("look up"))).toEqual(
    ["grant 7 days", "cancel renewal", "suspend", "unlock"].map(
      (action) => `${action}, ${helper.user.email}`,
    ),
  );
});

test("a reset link sets a new password", async () => {
  const robin = await spouse(app);
  const [link] = /http\S+/.exec((await helper.post(pageOf(robin), { intent: "reset-link" })).text);
  const password = "a brand new password";
  expect((await new Visitor(app.url).post(link, { password, confirmPassword: password })).text).toContain(
    "Your password has been changed.",
  );
});

test("an export goes to the user by a link that opens nothing else, and never to the operator", async () => {
  const robin = await spouse(app);
  await robin.say("The key is under the geranium");
  expect((await helper.post(pageOf(robin), { intent: "export" })).html).not.toContain("token=");
  await app.settled();
  const inbox = await (await fetch(`${app.url}/sandbox`)).text();
  const [link, token] = /\/export\/link\?token=(\w+)/.exec(inbox);

  const reader = new Visitor(app.url);
  const download = async () =>
    reader.fetch("/export/file", { method: "POST", body: await reader.form({ token }) });
  expect((await reader.get(link)).text).toContain("One ZIP file");
  const files = unzipSync(new Uint8Array(await (await download()).arrayBuffer()));
  expect(Buffer.from(files["data.json"]).toString()).toContain("geranium");
  await reader.post(`/auth/callback?token=${token}`);
  expect((await reader.get("/settings")).path).toBe("/login");

  app.clock.advance(DAY);
  expect((await download()).status).toBe(303);
  expect((await reader.get(link)).text).toContain("This link has expired.");
  await helper.comeBack();
});

test("erasing needs its word, bears a double tap, and leaves the payments to be found", async () => {
  const robin = await shopper(app);
  await robin.buy("card");
  const erase = (confirmation) => helper.post(pageOf(robin), { intent: "erase", confirmation });
  expect((await erase("yes")).status).toBe(400);
  expect((await erase("Erase ")).text).toContain(`Erased ${robin.user.email}`);
  expect((await erase("Erase ")).text).toContain("That account has been erased.");
  await quiet(app);
  expect((await helper.get(pageOf(robin))).text).toMatch(/An erased account.*ending/);
});

test("the health page runs doctor's checks, and shows a provider that is down and a job that is stuck", async () => {
  app.sandboxes.paypal.act("down");
  const stuck = { kind: "billing.sync", subject: "", failures: 2, runAt: new Date(+app.clock.now() + DAY) };
  await app.ctx.db.job.create({ data: stuck });
  await helper.post("/admin/health");
  await app.settled();
  const { text, headers } = await helper.get("/admin/health");
  app.sandboxes.paypal.act("up");
  expect(headers.has("Refresh")).toBe(false);
  for (const line of [
    "Database OK",
    "Sealing OK",
    "Standby Off",
    "Stripe OK",
    "PayPal Failing",
    "Last backup Off",
    "billing.sync 0 0 1",
  ])
    expect(text).toContain(line);
});

test.each([
  ["litefs_http_stream_count 1\n", "ok", "1 machine is copying"],
  ["litefs_http_stream_count 0\n", "warn", "none can take over"],
  ["", "warn", "does not answer"],
])("when LiteFS says %j, the standby is %s", async (metrics, state, note) => {
  const litefs = await listenOnLoopback((_, res) => res.end(metrics));
  const settings = { ...app.ctx.settings, LITEFS_DIR: app.env.DATA_DIR, LITEFS_URL: litefs.url };
  const { now } = await healthOf({ ...app.ctx, settings }).finally(litefs.close);
  expect(now).toContainEqual({ subject: "Standby", state, notes: [expect.stringContaining(note)] });
});
