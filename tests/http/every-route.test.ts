import Sqlite from "better-sqlite3";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { dataAsJson } from "~/domain/divorce/export-data";
import { revokeOperator } from "~/domain/operations/console/operators";
import { DAY } from "~/platform/clock";
import { operator } from "../console/operator";
import { everyProvider, usedEverything } from "../leaving/everything";
import { PASSWORD, PROFILE, spouse } from "../support/people";
import { sharedApp } from "../support/shared-app";
import { Visitor } from "../support/visitor";
import { allRoutes, idsOf, peek, withIds } from "./routes";

const prepared = vi.spyOn(Sqlite.prototype, "prepare");
const providers = await everyProvider();
afterAll(() => providers.close());
const app = sharedApp(providers.env);
const routes = await allRoutes();
const forms = routes.filter((route) => route.takesForms);
const consoleRoutes = routes.filter(({ path }) => path.startsWith("/admin"));
const INTENTS =
  "add correct pin forget remember edit delete stop regenerate toggle save portrait voice remove".split(" ");

let owner;
let ids;
beforeAll(async () => {
  owner = await usedEverything(app, "Zanzibarq", "+12025550143");
  ids = await idsOf(app, owner);
}, 180_000);

async function ownersData() {
  let json = "";
  for await (const part of dataAsJson(app.ctx.db, owner.user.id, new Date(0))) json += part;
  // Timers and delivery reports change these by themselves.
  const { Text, CheckIn, Spend, Job, ...settled } = JSON.parse(json);
  return JSON.stringify(settled, null, 1);
}

test.each(["a stranger", "another user"])(
  "%s gets nothing private, and changes nothing",
  async (who) => {
    const visitor = who === "a stranger" ? new Visitor(app.url) : await spouse(app, { plan: "unlimited" });
    const before = await ownersData();
    const secrets = new RegExp(`Zanzibarq|${owner.user.email}|555.?0143`, "i");
    const names = ["around", "before", "id", "session_id", "paymentId", "charge_id"];
    for (const { path, takesForms } of routes) {
      const queries = /^\/(chatbot|payment-success|memories|search)$/.test(path)
        ? ids.map((id) => `${path}?q=sister&${names.map((name) => `${name}=${id}`).join("&")}`)
        : [];
      for (const address of [...withIds(path, ids), ...queries]) {
        const { response, body } = await peek(visitor, address);
        expect(body, address).not.toMatch(secrets);
        expect(response.status, address).toBeLessThan(500);
        if (path.includes(":")) expect([302, 303, 404, 405], address).toContain(response.status);
      }
      if (!takesForms || !/:|memories/.test(path)) continue;
      for (const id of ids) {
        for (const intent of ["delete", "forget", "remember"]) {
          const body = await visitor.form({ intent, id, messageId: id });
          expect((await peek(visitor, path.replace(/:\w+/, id), { method: "POST", body })).body).not.toMatch(
            secrets,
          );
        }
      }
    }
    await app.settled();
    expect(await ownersData()).toBe(before);
  },
  180_000,
);

test("a locked session gets nothing private, and changes nothing", async () => {
  const locked = new Visitor(app.url);
  await locked.post("/login", { email: owner.user.email, password: PASSWORD });
  await locked.post("/settings/pin", { pin: "2468", minutes: "60" });
  await locked.post("/lock", { intent: "lock" });
  const before = await ownersData();
  const secrets = new RegExp(`Zanzibarq|Theo|${owner.user.email}|555.?0143`, "i");
  const answered = new Set();
  for (const { path, takesForms } of routes) {
    const intents = takesForms && path !== "/logout" ? [undefined, "delete", "remove", "toggle"] : [];
    const forms = intents.map((intent) =>
      locked.form({ intent, confirmation: "CONFIRM_DIVORCE", notes: "Hi" }),
    );
    const posts = (await Promise.all(forms)).map((body) => ({ method: "POST", body }));
    const asData = `${path.includes("?") ? "&" : "?"}_data=root`;
    for (const address of [...withIds(path, ids), path + asData]) {
      for (const init of [undefined, ...posts]) {
        const { response, body } = await peek(locked, address, init);
        expect(body, address).not.toMatch(secrets);
        expect(response.status, address).toBeLessThan(500);
        if (!response.ok || !body || address.endsWith(asData)) continue;
        // Whatever it is given, a stranger is given too.
        if (!(await peek(new Visitor(app.url), address)).response.ok) answered.add(path);
      }
    }
  }
  expect([...answered]).toEqual(["/lock"]);
  await app.settled();
  expect(await ownersData()).toBe(before);
  await owner.post("/settings/pin", { intent: "remove" });
}, 180_000);

test.each(["a stranger", "a user", "a revoked operator"])(
  "to %s the console is an unknown address",
  async (who) => {
    const visitor = who === "a stranger" ? new Visitor(app.url) : await spouse(app);
    if (who === "a revoked operator") {
      expect((await (await operator(app, visitor)).get("/admin")).path).toBe("/admin");
      await revokeOperator(app.ctx, { who: visitor.user.id, operator: "root" });
    }
    const form = await visitor.form({ intent: "erase", confirmation: "ERASE", who: owner.user.email });
    async function answerTo(address, method) {
      const { response, body } = await peek(visitor, address, {
        method,
        body: method === "POST" ? form : undefined,
      });
      const headers = [...response.headers].filter(
        ([name]) => !/^(date|x-request-id|content-security)/.test(name),
      );
      return { status: response.status, headers, body: body.replaceAll(/nadir|admin/gi, "") };
    }
    const before = await ownersData();
    const addresses = consoleRoutes.map(({ path }) => path.replace(":id", owner.user.id));
    expect(addresses.length).toBeGreaterThan(8);
    for (const address of [...addresses, "/ADMIN/", "/%61dmin", "/admin/care?_data=routes/$"]) {
      for (const method of ["GET", "POST", "DELETE"]) {
        const unknown = await answerTo(address.replace(/admin|%61dmin/i, "nadir"), method);
        expect(await answerTo(address, method), `${method} ${address}`).toEqual(unknown);
      }
    }
    expect(await ownersData()).toBe(before);
  },
);

test("an operator needs the code for every page, and then sees nothing that was said, unless it was shared", async () => {
  const visitor = await operator(app);
  const addresses = consoleRoutes
    .filter(({ path }) => path !== "/admin/enter")
    .map(({ path }) =>
      path.replace(":id", owner.user.id).replace(/download$/, "$&?sheet=business&table=funnel"),
    );
  for (const address of addresses) {
    const { response, body } = await peek(visitor, address);
    expect([response.status, response.headers.get("Cache-Control")], address).toEqual([200, "no-store"]);
    const shared = "I know Zanzibarq well";
    expect(body.includes(shared), address).toBe(address === "/admin/quality");
    expect(body.replace(shared, ""), address).not.toMatch(/Zanzibarq|<script[^>]+src/i);
  }
  await visitor.post("/admin/enter", { intent: "leave" });
  for (const address of addresses) expect((await visitor.get(address)).path, address).toBe("/admin/enter");
  const erasing = await visitor.post(`/admin/support/${owner.user.id}`, {
    intent: "erase",
    confirmation: "ERASE",
  });
  expect(erasing.path).toBe("/admin/enter");
});

test("every form refuses a missing or foreign token, and changes nothing", async () => {
  const foreign = await new Visitor(app.url).form({});
  const single = await spouse(app);
  await app.ctx.db.companion.delete({ where: { id: single.companion.id } });
  const stranger = new Visitor(app.url);
  await stranger.form({});
  const enrolling = await spouse(app, { plan: "premium" });
  await enrolling.post("/sms", { phone: "+12025550144" });
  const [inConsole, atTheDoor] = [await operator(app), await operator(app)];
  await atTheDoor.post("/admin/enter", { intent: "leave" });
  // These pages would send the owner on.
  const visitors = {
    ...Object.fromEntries(consoleRoutes.map(({ path }) => [path, inConsole])),
    "/admin/enter": atTheDoor,
    "/create-husband": single,
    "/terms-of-service": stranger,
    "/signup": stranger,
    "/sms/code": enrolling,
  };
  const before = await ownersData();
  expect(forms.length).toBeGreaterThan(20);
  // Without it there is no page for resending the confirmation.
  app.ctx.settings.CONFIRM_EMAIL = "on";
  for (const { path } of forms) {
    for (const token of [{}, { csrf: foreign.get("csrf") }]) {
      const body = new URLSearchParams({
        ...token,
        message: "hi",
        confirmation: "CONFIRM_DIVORCE",
        intent: "delete",
      });
      const album = await app.ctx.db.album.findFirst({ where: { companionId: owner.companion.id } });
      const id = { albums: album.id, admin: inConsole.user.id }[path.split("/")[1]] ?? ids[2];
      const address = path.replace(/:\w+/, id).replace(/change$/, "$&?plan=basic");
      const visitor = visitors[path] ?? owner;
      expect.soft((await peek(visitor, address, { method: "POST", body })).response.status, path).toBe(403);
    }
  }
  app.ctx.settings.CONFIRM_EMAIL = "off";
  expect(await ownersData()).toBe(before);
});

test("every answer is uncached and under the policy, and only screens that gain by it load script", async () => {
  const withScript = [];
  for (const { path } of routes.filter((route) => !route.path.includes(":"))) {
    const { response, body } = await peek(owner, path);
    expect(response.headers.get("Cache-Control"), path).toContain("no-store");
    expect(response.headers.get("Content-Security-Policy"), path).toMatch(/script-src 'self' 'nonce-\w{32}'/);
    expect(body, path).not.toMatch(/(src|<link[^>]+href)="(https?:)?\/\//);
    if (/<script[^>]+(src|type="module")/.test(body)) withScript.push(path);
  }
  expect(withScript.sort()).toEqual(["/chatbot", "/edit-husband"]);
});

test("nothing posted or asked for gives a 500", async () => {
  const visitor = await operator(app, await spouse(app, { plan: "unlimited", portrait: true }));
  const names = [
    ...Object.keys(PROFILE),
    ..."message key id messageId nickname timeZone email password phone code notes text plan method theme description birthDate frequency q before around by until screen sheet table who days choice token __intent__ a[9999999]".split(
      " ",
    ),
  ];
  const odd = [
    "",
    " ",
    "0",
    "-1",
    "1e99",
    "9".repeat(30),
    "\u0000",
    "%",
    "'\"<>",
    "__proto__",
    "constructor",
    "😘".repeat(300),
  ];
  const value = fc.oneof(fc.constantFrom(...odd), fc.string({ unit: "binary" }));
  const fields = fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 12 });
  const staysSignedIn = routes.filter(({ path }) => path !== "/logout");
  const request = async ({ path }, filled, intent, id, shape, bytes) => {
    const address = path.replace(/:\w+/, encodeURIComponent(id) || "0");
    const multipart = { "Content-Type": "multipart/form-data; boundary=x" };
    const start = '--x\r\nContent-Disposition: form-data; name="image"; filename="a"\r\n\r\n';
    const init = {
      query: {},
      form: { method: "POST", body: await visitor.form({ ...filled, intent }) },
      upload: {
        method: "POST",
        body: await visitor.form({ ...filled, [intent ? "image" : "audio"]: new Blob([bytes]) }),
      },
      cutOff: { method: "POST", headers: multipart, body: new Blob([start, bytes]) },
      noise: { method: "POST", body: bytes },
    }[shape];
    const query = shape === "query" ? `${path.includes("?") ? "&" : "?"}${new URLSearchParams(filled)}` : "";
    expect((await peek(visitor, address + query, init)).response.status).toBeLessThan(500);
  };
  const shape = fc.constantFrom("query", "form", "form", "form", "upload", "cutOff", "noise");
  const intent = fc.option(fc.constantFrom(...INTENTS), { nil: undefined, freq: 3 });
  const property = fc.asyncProperty(
    fc.constantFrom(...staysSignedIn),
    fields,
    intent,
    value,
    shape,
    fc.uint8Array(),
    request,
  );
  await fc.assert(property, { seed: 1, numRuns: 1200, endOnFailure: true });
}, 240_000);

test("none of the queries that all this ran scans a table that grows", async () => {
  app.clock.advance(DAY);
  await owner.post("/divorce", { confirmation: "CONFIRM_DIVORCE", deleteAccount: "on" });
  await app.settled();
  const readsOneRowAtMost = /WHERE 1=0|`Phone` WHERE 1=1 LIMIT|FROM IdentityMark LIMIT 1$/;
  // One short row a conversation, every ten minutes. A partial index would spare it, and Prisma cannot read one.
  const findsVectorsBehind = /FROM MemoryIndex WHERE version != \? OR encodedThrough < indexedThrough/;
  // Only an operator counts the accounts and the queued jobs, which the console's benchmark times.
  const countsForConsole =
    /FROM `main`.`User` WHERE 1=1 LIMIT .* AS `sub`|AS started FROM Job\)\s+\) GROUP BY kind/;
  const readsFromTheEnd = /`SupportAction`.`id` DESC LIMIT/;
  const onceAsSealingBegins = /`Phone` SET `numberHash` = \? WHERE 1=1$|pragma_foreign_key_list/;
  // Only when an operator runs the checks, which read the whole database anyway.
  const listsKeys = /FROM User WHERE keyId IS NOT NULL$|FROM sqlite_schema WHERE name = 'Secret'$/;
  const excused = [listsKeys, onceAsSealingBegins, findsVectorsBehind, countsForConsole, readsFromTheEnd];
  const statements = new Set(
    prepared.mock.calls
      .map(([sql]) => sql)
      .filter((sql) => /^\s*(SELECT|UPDATE|DELETE)/i.test(sql) && !readsOneRowAtMost.test(sql))
      .filter((sql) => !excused.some((pattern) => pattern.test(sql))),
  );
  expect(statements.size).toBeGreaterThan(150);

  const connection = new Sqlite(app.ctx.settings.DATABASE_PATH, { readonly: true });
  // Only planned here, never run.
  for (const name of ["sealed", "opened"]) connection.function(name, { varargs: true }, () => null);
  const staysSmall =
    /^SCAN (main\.)?(Secret|Alert|Operator|ReferralCount|DismissalCount|_prisma_migrations|sqlite_sequence|\(subquery|CONSTANT|pragma_|json_each|sub$)/;
  const scans = [...statements].flatMap((sql) =>
    connection
      .prepare(`EXPLAIN QUERY PLAN ${sql}`)
      .all(Array(sql.split("?").length - 1).fill(1))
      .filter(({ detail }) => detail.startsWith("SCAN") && !staysSmall.test(detail))
      .map(({ detail }) => `${detail}: ${sql.replace(/SELECT .*? FROM/, "SELECT … FROM")}`),
  );
  connection.close();
  expect(scans).toEqual([]);
});
