import { afterAll, expect, test } from "vitest";
import { clearLanguageOf } from "~/domain/voice/language";
import { spouse } from "../support/people";
import { startHostedApp, upload } from "./voice-rig";

const app = await startHostedApp();
afterAll(() => app.close());

test.each([
  ["I had a long day at the office, and my feet hurt", "en"],
  ["Hoy tuve un día muy largo en la oficina", "es"],
  ["Ich hatte einen langen Tag und bin müde", "de"],
  ["Oggi ho avuto una giornata lunga e sono stanca", undefined],
  ["今日は長い一日でした", undefined],
  ["ok", undefined],
])("%s is in %s", (text, language) => {
  expect(clearLanguageOf(text)).toBe(language);
});

test("ElevenLabs is told the user's language, to hear and to speak", async () => {
  app.chat.answerWith(() => "Claro, cariño.");
  const her = await spouse(app, { plan: "unlimited" });
  await her.say("Hoy tuve un día muy largo en la oficina");
  app.account.transcripts = ["Y ahora estoy en la cama"];
  await upload(her);
  await app.settled();
  expect(app.account.languages).toEqual(["es", "es"]);
  expect((await her.get("/chatbot?mode=voice")).text).not.toContain("English only");
});
