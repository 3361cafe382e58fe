import { readFileSync } from "node:fs";
import { strToU8, unzipSync, zipSync } from "fflate";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { everyProvider, usedEverything } from "../leaving/everything";
import { NEWS, STORY, WORLD } from "../life/rig";
import { grant, member, PASSWORD, spouse } from "../support/people";
import { sharedApp } from "../support/shared-app";
import { bringIn, dataIn, deleteMessage, exportOf, undo } from "./importing";

const providers = await everyProvider();
afterAll(() => providers.close());
const app = sharedApp(providers.env);

const FIRST_RELEASE = readFileSync("tests/fixtures/format-1/export.zip");
const pick = (row, names) => Object.fromEntries(names.split(" ").map((name) => [name, row[name] ?? null]));

/** All that must come back, without the ids. */
function marriageIn(zip) {
  const data = dataIn(zip);
  const files = Object.entries(unzipSync(zip));
  const bytesOf = (id) => Buffer.from(files.find(([path]) => path.includes(id))[1]).toString("base64");
  const timeOf = (id) => data.Message.find((message) => message.id === id)?.createdAt;
  const [him] = data.Companion;
  return {
    him: pick(
      him,
      "name occupation biography hobbies age ethnicity eyeColor bodyType hairLength hairColor speakingStyle voiceType tone voiceId ownSeed portraitState howWeMet weddingDate birthday beard glasses lookNote",
    ),
    portrait: bytesOf(him.portraitId),
    conversation: data.Message.filter(({ sender, status }) => sender !== "system" && status === "sent").map(
      (message) => ({
        ...pick(message, "sender kind channel content explicit forgotten createdAt"),
        media: data.Media.filter(({ messageId }) => messageId === message.id).map((media) => [
          pick(media, "kind type width height seconds"),
          bytesOf(media.id),
        ]),
      }),
    ),
    memories: data.Fact.map((fact) => ({
      ...pick(fact, "text source pinned toldAt"),
      from: timeOf(fact.messageId),
      holds: data.Fact.findLast(({ thread }) => thread === fact.thread) === fact,
    })).sort((one, other) => one.text.localeCompare(other.text)),
    albums: data.AlbumPicture.filter(({ mediaId }) => mediaId).map(({ albumId, scene, mediaId }) => [
      pick(
        data.Album.find(({ id }) => id === albumId),
        "theme createdAt",
      ),
      scene,
      bytesOf(mediaId),
    ]),
  };
}

test("export, divorce and import gives back the same conversation, memories and pictures", async () => {
  const her = await usedEverything(app, "Zanzibarq", "+12025550143");
  await her.post("/edit-husband", { intent: "discard" });
  await her.say("Can you send me a selfie on the boat?");
  const { db } = app.ctx;
  const companionId = her.companion.id;
  const looks = { beard: "goatee", glasses: "yes", lookNote: "Freckles and a crooked smile" };
  await db.companion.update({ where: { id: companionId }, data: { ...STORY, ...looks, world: WORLD } });
  await db.lifeDay.deleteMany({ where: { companionId } });
  const days = Array.from({ length: 25 }, (_, n) => ({
    day: n < 24 ? `2025-03-${n + 1}`.replace(/-(\d)$/, "-0$1") : null,
    news: NEWS[n % 3],
  }));
  await db.lifeDay.createMany({ data: days.map((day) => ({ ...day, companionId })) });
  const zip = await exportOf(her);
  await her.post("/divorce", { confirmation: "CONFIRM_DIVORCE" });
  await app.settled();
  await her.post("/login", { email: her.user.email, password: PASSWORD });
  await bringIn(app, her, zip);
  const before = marriageIn(zip);
  expect(
    [before.conversation.length, before.memories.length, before.albums.length].every((count) => count > 1),
  ).toBe(true);
  const kinds = before.conversation.flatMap(({ media }) => media.map(([{ kind }]) => kind));
  expect(new Set(kinds)).toEqual(new Set(["photo", "recording", "speech", "picture"]));
  const after = await exportOf(her);
  expect(marriageIn(after)).toEqual(before);
  expect(dataIn(after)).toMatchObject({ Companion: [{ ...STORY, ...looks, world: WORLD }], LifeDay: days });

  for (const again of [zip, await exportOf(her)]) {
    expect((await bringIn(app, her, again)).shown.text).toContain("Nothing new");
  }
  expect(marriageIn(await exportOf(her))).toEqual(before);
  expect(await app.ctx.db.media.count({ where: { kind: "staged" } })).toBe(0);
}, 180_000);

test("the first release's export comes in whole, without access, consents, age or a phone number", async () => {
  const her = await member(app);
  const before = dataIn(await exportOf(her));
  await bringIn(app, her, FIRST_RELEASE);
  const zip = await exportOf(her);
  expect(marriageIn(zip)).toEqual(marriageIn(FIRST_RELEASE));
  const kept =
    "User TermsAcceptance AccessPeriod QuotaEntry Order Payment BillingConsent SmsConsent Phone Text CheckIn CustomVoice";
  expect(pick(dataIn(zip), kept)).toEqual(pick(before, kept));
}, 60_000);

/** The first release's export, with its data changed. */
function altered(change) {
  const data = dataIn(FIRST_RELEASE);
  change(data);
  return zipSync({ ...unzipSync(FIRST_RELEASE), "data.json": strToU8(JSON.stringify(data)) });
}

test("an altered export gets past none of the rules on his looks and his life", async () => {
  const her = await member(app);
  const zip = altered((data) => {
    Object.assign(data.Companion[0], {
      lookNote: "He looks exactly like Brad Pitt",
      world: "I am 15 years old.",
    });
    data.LifeDay = [{ day: "2025-03-01", news: "I want a blowjob tonight" }];
  });
  const { page } = await bringIn(app, her, zip);
  expect(page.path).toBe("/create-husband");
  for (const intent of ["portrait", "finish"]) await her.post("/create-husband", { intent, lookNote: "" });
  await app.settled();
  expect((await her.get("/import")).text).toContain("2 notes on his own life that could not be typed here");
  expect(JSON.stringify(pick(dataIn(await exportOf(her)), "Companion LifeDay"))).not.toMatch(
    /Pitt|15 years|blowjob/,
  );
}, 60_000);

test("new pictures follow an imported portrait only if this site made it", async () => {
  const zip = await exportOf(await spouse(app, { portrait: true }));
  const files = unzipSync(zip);
  const path = Object.keys(files).find((name) => name.startsWith("media/"));
  const photo = await sharp(files[path]).flop().toBuffer();
  const references = [];
  for (const file of [zip, zipSync({ ...files, [path]: photo })]) {
    const her = await member(app);
    await bringIn(app, her, file);
    await grant(app, her.user.id, "unlimited");
    await her.post("/chatbot", { nickname: "love", timeZone: "UTC" });
    providers.images.requests.length = 0;
    const page = await her.post("/albums/picture", { description: "On the boat" });
    expect(page.status, page.text).toBe(200);
    await app.settled();
    references.push(providers.images.requests.map(({ reference }) => reference?.equals(files[path])));
  }
  expect(references).toEqual([[true], [undefined]]);
}, 60_000);

test("beside a husband it leaves him alone, drops a file that is no picture, and is undone without a trace", async () => {
  const her = await spouse(app, { portrait: true, profile: { name: "Ivo" } });
  await her.say("My dog is called Rex.");
  await her.get("/memories");
  const before = marriageIn(await exportOf(her));
  const files = unzipSync(FIRST_RELEASE);
  files["media/e59fb4aa-c037-4b62-8720-4fde5b1ab280.jpg"] = strToU8("<script>alert(1)</script>");
  const { id } = await bringIn(app, her, zipSync({ "my export": files }));
  expect((await her.get("/import")).text).toContain("1 picture or recording that is missing or unreadable");
  expect(marriageIn(await exportOf(her))).toMatchObject({ him: before.him, portrait: before.portrait });
  await undo(app, her, id);
  const zip = await exportOf(her);
  expect(marriageIn(zip)).toEqual(before);
  expect(dataIn(zip)).toMatchObject({ Album: [], Import: [], Media: [{ kind: "portrait" }] });
}, 60_000);

test("an older export of this marriage revives nothing, but does bring back a cleared chat", async () => {
  const her = await spouse(app);
  await her.say("My locker code is on a green card.");
  await her.post("/memories", { intent: "add", notes: "I am afraid of geese" });
  const zip = await exportOf(her);
  await her.post("/memories", { intent: "forget", id: dataIn(zip).Fact.at(-1).id });
  await deleteMessage(her, (await her.messages())[1]);
  await bringIn(app, her, zip);
  expect(await her.messages()).toHaveLength(1);

  await her.say("Hello");
  await her.post("/chatbot/clear", {});
  await app.settled();
  await bringIn(app, her, zip);
  expect((await her.messages())[0].content).toContain("green card");
  expect((await her.get("/memories")).text).not.toContain("geese");
});
