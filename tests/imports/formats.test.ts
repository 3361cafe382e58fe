import { crc32 } from "node:zlib";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { DateTime } from "luxon";
import sharp from "sharp";
import { expect, test } from "vitest";
import { instantOf } from "~/domain/imports/dates";
import { readFile } from "~/domain/imports/formats/recognise";
import { sourceOf } from "~/domain/imports/formats/text";
import { Known } from "~/domain/imports/known";
import { blankSummary, Stage } from "~/domain/imports/stage";
import { Refusal } from "~/domain/refusal";
import { jsonl } from "./importing";

/** What the readers hand to the stage, with nothing stored. */
async function read(content) {
  const summary = blankSummary(0);
  const stage = new Stage(undefined, 0, { fullName: "Robin Example" }, null, new Known(), summary);
  const said = [];
  stage.say = async (message) => said.push(message) > 0;
  const format = await readFile(sourceOf(Buffer.from(content)), stage);
  const lines = said.map(({ speaker, text, when }) => [
    summary.speakers[speaker].name.toLowerCase(),
    text.trim(),
    when && new Date(instantOf(when, "UTC", summary.dayFirst)).toISOString().slice(0, 16),
  ]);
  return { ...summary, format, said, lines };
}

const SAVINGS = {
  plain: (text) => text,
  crlf: (text) => text.replaceAll("\n", "\r\n"),
  cr: (text) => text.replaceAll("\n", "\r"),
  mark: (text) => `\uFEFF${text}\n\n`,
  utf16: (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  utf16be: (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
};
const saving = fc.constantFrom(...Object.values(SAVINGS));
const casing = fc.constantFrom("toString", "toUpperCase", "toLowerCase");
const moment = fc
  .date({ min: new Date("2016-01-01"), max: new Date("2026-01-01"), noInvalidDate: true })
  .map((date) => DateTime.fromJSDate(date, { zone: "utc", locale: "en-US" }));
const SPELLINGS = [
  "yyyy-MM-dd HH:mm",
  "yyyy-MM-dd'T'HH:mm:ss'Z'",
  "yyyy/M/d H:mm:ss",
  "M/d/yy, h:mm\u202fa",
  "dd/MM/yyyy, HH:mm",
  "dd.MM.yy HH:mm",
  "MMMM d, yyyy h:mma",
  "EEE, MMM d, yyyy 'at' h:mm a",
  "EEEE d MMMM yyyy HH:mm",
  "d-MMM-yy HH:mm",
  "h:mm a, yyyy-MM-dd",
];
/** Its day settles the order of day and month. */
const CLEAR_DAY = DateTime.utc(2015, 3, 25, 9, 5).setLocale("en-US");
const minute = (at) => at.toISO().slice(0, 16);

test("a transcript reads the same however it is laid out, spelt and saved", async () => {
  const layout = fc.constantFrom(
    (when, name) => `[${when}] ${name}: `,
    (when, name) => `${when} - ${name}: `,
    (when, name) => `${when}\t${name}:`,
    (when, name) => `${name} (${when}): `,
    (when, name) => `**${name}** [${when}]: `,
  );
  const property = fc.asyncProperty(
    moment,
    fc.constantFrom(...SPELLINGS),
    layout,
    casing,
    saving,
    async (at, spelling, head, inCase, saved) => {
      const line = (when, name, text) => head(when.toFormat(spelling), name)[inCase]() + text;
      const text = [
        line(CLEAR_DAY, "Zoë", "See you at 10:30: ok?\nBring: bread"),
        line(at, "Theo", "Olá ❤️"),
      ].join("\n");
      expect((await read(saved(text))).lines).toEqual([
        ["zoë", "See you at 10:30: ok?\nBring: bread", minute(CLEAR_DAY)],
        ["theo", "Olá ❤️", minute(at)],
      ]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

test("a transcript's headings give the day, and its title and the app's notices are left out", async () => {
  const { lines, leftOut } = await read(`Our chat
--- 3 de marzo de 2024 ---
[20:15] Ana: Hola
PS: https://example.com
04/03/2024, 08:00 - Messages are encrypted
Monday, 4 March 2024
Theo: Morning

On 3 March 2024 we said: never again`);
  expect(lines).toEqual([
    ["ana", "Hola\nPS: https://example.com", "2024-03-03T20:15"],
    ["theo", "Morning\n\nOn 3 March 2024 we said: never again", "2024-03-04T12:00"],
  ]);
  expect(leftOut).toEqual({ unsaid: 1, notice: 1 });
});

test("a line end that straddles two reads is one line end", async () => {
  for (let length = 65_525; length < 65_535; length++) {
    const { said } = await read(`Me: ${"a".repeat(length)}\r\nTheo: b`);
    expect(said.map(({ n }) => n)).toEqual([1, 2]);
  }
});

test("a SillyTavern chat reads the same however its dates are spelt and it is saved", async () => {
  const spelling = fc.constantFrom(
    (at) => at.toMillis(),
    (at) => String(Math.floor(at.toSeconds())),
    (at) => at.setZone("UTC-5").toISO(),
    ...["yyyy-M-d '@'H'h' m'm' s's' S'ms'", "yyyy-MM-dd'@'HH'h'mm'm'ss's'", ...SPELLINGS].map(
      (one) => (at) => at.toFormat(one),
    ),
  );
  const property = fc.asyncProperty(moment, spelling, casing, saving, async (at, spelt, inCase, saved) => {
    const text = jsonl(
      { user_name: "Ana", character_name: "Theo", chat_metadata: {} },
      { name: "Theo", is_user: false, send_date: spelt(CLEAR_DAY), mes: "Hi {{user}}", swipes: ["No", "Hi"] },
      { name: "System", is_user: false, is_system: true, mes: "Saved" },
      { name: "Ana", is_user: true, is_system: true, send_date: spelt(at), mes: "One\nTwo" },
    ).replace(/"\w+":/g, (key) => key[inCase]());
    const { lines, said, leftOut, speakers } = await read(saved(text));
    expect(lines).toEqual([
      ["theo", "Hi Ana", minute(CLEAR_DAY)],
      ["ana", "One\nTwo", minute(at)],
    ]);
    expect(said.map(({ flags }) => flags?.forgotten)).toEqual([undefined, true]);
    expect([leftOut, speakers.map(({ role }) => role)]).toEqual([
      { swipe: 1, notice: 1 },
      ["husband", "user"],
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

const CARD = {
  name: "Ivo",
  description:
    '{{char}} adores <USER>. He has short brown hair and grey eyes.\r\nAge: 41\r\nOccupation: Luthier\r\n[Likes("cellos" + "long walks")]\r\n<START>\r\n{{char}}: Hello',
  personality: "Patient{{// secretly not}}",
  first_mes: "Hello",
};
const V2 = { spec: "chara_card_v2", data: CARD };
const V3 = { spec: "chara_card_v3", data: CARD };
const picture = await sharp({ create: { width: 4, height: 4, channels: 3, background: "teal" } })
  .png()
  .toBuffer();

function png(chunks) {
  const texts = Object.entries(chunks).map(([keyword, card]) => {
    const body = Buffer.from(`tEXt${keyword}\0${Buffer.from(JSON.stringify(card)).toString("base64")}`);
    const chunk = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
    chunk.writeUInt32BE(body.length - 4);
    chunk.writeUInt32BE(crc32(body), chunk.length - 4);
    return chunk;
  });
  return Buffer.concat([picture.subarray(0, -12), ...texts, picture.subarray(-12)]);
}

test.each([
  ["V1", JSON.stringify(CARD)],
  ...Object.entries(SAVINGS).map(([name, saved]) => [`V2, ${name}`, saved(JSON.stringify(V2, null, 2))]),
  ["V3 in capitals", JSON.stringify(V3).replace(/"\w+":/g, (key) => key.toUpperCase())],
  ["V2 with no-break spaces", JSON.stringify(V2).replaceAll(" ", "\u00A0")],
  ["V1 in a PNG", png({ Chara: CARD })],
  ["V3 in a PNG, beside an older one", png({ chara: { ...CARD, name: "Old" }, ccv3: V3 })],
  ["V3 in a CHARX", zipSync({ "card.json": strToU8(JSON.stringify(V3)) })],
])("a card fills the form: %s", async (_, file) => {
  expect((await read(file)).profile.fields).toEqual({
    name: "Ivo",
    biography:
      'Ivo adores his partner. He has short brown hair and grey eyes.\nAge: 41\nOccupation: Luthier\n[Likes("cellos" + "long walks")]\n\nPatient',
    age: "41",
    occupation: "Luthier",
    hobbies: "cellos, long walks",
    hairLength: "short",
    hairColor: "brown",
    eyeColor: "gray",
  });
});

const EXPORT = zipSync({ "data.json": strToU8('{"exportedAt": "", "Companion": []}') }, { level: 0 });

function claiming(bytes, zip) {
  const changed = Buffer.from(zip);
  changed.writeUInt32LE(bytes, changed.lastIndexOf("PK\x01\x02") + 24);
  return changed;
}
const SPACES = zipSync({ "data.json": strToU8(`{"a": "${" ".repeat(5e6)}"}`) });

test.each([
  ["\n \n", "is empty"],
  ["Dear diary, today was long.", "no conversation"],
  [Buffer.from("Me: caf\xe9\nTheo: oui", "latin1"), "not UTF-8"],
  [
    "Me: Hi\n[31/02/2024 10:00] Theo: Hello",
    "Line 2 has a date that we cannot read: “[31/02/2024 10:00] Theo”",
  ],
  ["[3 March, 10:00] Me: Hi\n[3 March, 10:01] Theo: Hello", "Line 1 has a date"],
  [`${jsonl({ mes: "Hi" })}\n\n{"mes": "He`, "Line 3 of that chat is damaged"],
  [jsonl({ mes: "Hi", send_date: "yesterday" }), "Line 1 has a date"],
  [JSON.stringify(V2).slice(0, -9), "JSON is damaged or cut short"],
  [`\`\`\`json\r\n${JSON.stringify(V2)}\r\n\`\`\``, "code fence"],
  ['{"name": "left-pad", "version": "1"}', "not a character card"],
  [JSON.stringify({ ...CARD, description: "Age: 16" }), "age as 16"],
  [picture, "holds no character card"],
  [png({ chara: CARD }).subarray(0, -40), "PNG is damaged"],
  [zipSync({ "chat.txt": strToU8("Me: Hi") }), "has no data.json"],
  [EXPORT, "holds no husband"],
  [EXPORT.subarray(0, -30), "ZIP is damaged"],
  [
    Buffer.from(Buffer.from(EXPORT).toString("latin1").replace("exportedAt", "exportedOn"), "latin1"),
    "ZIP is damaged",
  ],
  [claiming(2 ** 31, SPACES), "unpacks too large: the limit is 500 MB"],
  [claiming(100, SPACES), "ZIP is damaged"],
  [SPACES, "entry that unpacks too large"],
  ['{"exportedAt": "", "Fact": [{"id": "one"}]}', "a row of Fact has no valid “id”"],
  ['{"exportedAt": "", "Fact": [', "cut short"],
])("a bad file is told its cause (%#)", async (file, cause) => {
  await expect(read(file)).rejects.toThrow(cause);
});

test("a file with bytes changed or lost is read or refused, and never crashes", async () => {
  const file = fc.constantFrom(
    png({ chara: V2 }),
    EXPORT,
    JSON.stringify(V3),
    jsonl({ mes: "Hi", send_date: 1e12, extra: {} }),
    "[1/2/24 9:00] Me: Hi\nTheo: Yo",
  );
  const property = fc.asyncProperty(
    file,
    fc.nat(),
    fc.uint8Array({ maxLength: 4 }),
    fc.nat(9),
    async (whole, place, noise, lost) => {
      const bytes = Buffer.from(whole);
      const at = place % bytes.length;
      const outcome = await read(
        Buffer.concat([bytes.subarray(0, at), noise, bytes.subarray(at + lost)]),
      ).catch((error) => error);
      if (outcome instanceof Error) expect(outcome, outcome.stack).toBeInstanceOf(Refusal);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 600 });
});
