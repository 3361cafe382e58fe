import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { expect, test } from "vitest";

const LAYERS = ["platform", "services", "domain", "http", "routes", "cli"];
const NOUNS =
  "live accounts billing safety companions messages memory life replies voice albums texting check-ins notifications imports divorce operations evaluation".split(
    " ",
  );

const sources = readdirSync("app", { recursive: true })
  .filter((file) => /\.tsx?$/.test(file) && !file.includes("generated"))
  .map((file) => ({ file, source: readFileSync(`app/${file}`, "utf8") }));

const imports = sources.flatMap(({ file, source }) => {
  return [...source.matchAll(/^(?:import|export) (type )?[^;]*?from "([^"]+)"|\bimport\("([^"]+)"\)/gm)].map(
    ([, typeOnly, fixed, dynamic]) => {
      const name = fixed ?? dynamic;
      const to = name.startsWith(".") ? join(dirname(file), name) : name.replace(/^~\//, "");
      return { from: file, to, typeOnly: Boolean(typeOnly), own: /^[.~]/.test(name) };
    },
  );
});

const breaches = (isBreach) => imports.filter(isBreach).map(({ from, to }) => `${from} → ${to}`);
const part = (path, index) => path.split("/")[index];

test("the scan finds the imports", () => {
  expect(imports).toContainEqual({ from: "routes/login.tsx", to: "http/forms", typeOnly: false, own: true });
});

test("imports point down the layers", () => {
  const rank = (path) => LAYERS.indexOf(part(path, 0));
  expect(breaches(({ from, to, own }) => own && rank(from) !== -1 && rank(to) > rank(from))).toEqual([]);
});

test("a domain folder imports only those before it, and the files beside the folders import none but live", () => {
  const inDomain = ({ from, to }) => part(from, 0) === "domain" && part(to, 0) === "domain";
  const rank = (path) => (part(path, 2) ? NOUNS.indexOf(part(path, 1)) : 0);
  expect(
    breaches((entry) => inDomain(entry) && (rank(entry.from) < 0 || rank(entry.to) > rank(entry.from))),
  ).toEqual([]);
});

test("the domain has no import circle, through types or otherwise", () => {
  const cleared = new Set();
  function circleFrom(trail) {
    const last = trail.at(-1);
    if (trail.indexOf(last) < trail.length - 1) return trail;
    if (cleared.has(last)) return undefined;
    for (const { from, to } of imports) {
      const circle = from === `${last}.ts` && to.startsWith("domain/") && circleFrom([...trail, to]);
      if (circle) return circle;
    }
    cleared.add(last);
  }
  const files = sources
    .filter(({ file }) => file.startsWith("domain/"))
    .map(({ file }) => file.replace(/\.ts$/, ""));
  expect(files.map((file) => circleFrom([file])).find(Boolean)).toBeUndefined();
});

const WAYS_TO_MESSAGE = [
  /\bmessage\s*\.(find|create|update|upsert|delete|count|aggregate|groupBy)\w*\(/,
  /\b(FROM|JOIN|INTO|UPDATE|ON)\s+"?Message\b/,
  // Through another table's relation.
  /\b(include|select|where|data): \{[^;()]*?\bmessages?: (true|\{)/,
];
const touchesMessage = (source) => WAYS_TO_MESSAGE.some((way) => way.test(source));

test("only the store touches Message", () => {
  const folders = sources.filter(({ source }) => touchesMessage(source)).map(({ file }) => dirname(file));
  expect([...new Set(folders)]).toEqual(["domain/messages/store"]);
});

test.each([
  "await tx.message.findFirst({})",
  'db.$rows(`SELECT 1 FROM Fact JOIN "Message" ON id = messageId`)',
  "db.text.findMany({ include: { message: true } })",
  "db.companion.count({ where: { messages: { some: {} } } })",
])("that scan would notice %s", (source) => {
  expect(touchesMessage(source)).toBe(true);
});

test("jobs are queued only through their typed table", () => {
  const untyped = ({ from, to, typeOnly }) =>
    to === "platform/jobs/queue" && !typeOnly && !/^(platform\/|domain\/jobs\.ts)/.test(from);
  expect(breaches(untyped)).toEqual([]);
});

test("nothing below http knows Remix, React or the screens", () => {
  const below = /^(domain|services|platform)\//;
  expect(breaches(({ from, to }) => below.test(from) && /^(@remix-run|react|ui\/)/.test(to))).toEqual([]);
});

test("screens import only screens, types and plain tables", () => {
  // A plain table reaches no package, database or context, so it is safe to send to a browser.
  const isPlain = (path) =>
    imports.every(({ from, to, own, typeOnly }) => from !== `${path}.ts` || typeOnly || (own && isPlain(to)));
  const allowed = ({ to, typeOnly }) =>
    typeOnly || to.startsWith("ui/") || (to.startsWith("domain/") && isPlain(to));
  expect(breaches((entry) => entry.own && entry.from.startsWith("ui/") && !allowed(entry))).toEqual([]);
});

test("routes never import Prisma", () => {
  expect(
    breaches(({ from, to }) => from.startsWith("routes/") && /prisma|platform\/database/.test(to)),
  ).toEqual([]);
});

test("only the local command imports the sandboxes", () => {
  const mayImport = /^(sandbox\/|cli\/commands\/local\.ts)/;
  expect(breaches(({ from, to }) => to.startsWith("sandbox/") && !mayImport.test(from))).toEqual([]);
});
