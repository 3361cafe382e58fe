import { readFileSync } from "node:fs";
import sharp from "sharp";
import { queueLife } from "~/domain/life/days";
import { startElevenLabsSandbox } from "~/sandbox/elevenlabs";
import { startImagesSandbox } from "~/sandbox/images";
import { startPushSandbox } from "~/sandbox/push";
import { shopper } from "../billing/shopper";
import { subscribed } from "../notifications/subscribed";
import { PROFILE } from "../support/people";

export async function everyProvider() {
  const sandboxes = [await startImagesSandbox("openai"), await startElevenLabsSandbox()];
  return {
    env: Object.assign({}, ...sandboxes.map(({ env }) => env)),
    images: sandboxes[0],
    close: () => Promise.all(sandboxes.map((sandbox) => sandbox.close())),
  };
}

async function textHim(app, from, body) {
  await fetch(`${app.url}/sandbox/phone`, { method: "POST", body: new URLSearchParams({ from, body }) });
  await app.settled();
}

/** Someone who has used every feature, with `word` in whatever they could type. */
export async function usedEverything(app, word, phone) {
  const biography = `${PROFILE.biography} He comes from ${word}.`;
  app.chat.liveWith(() => `I took a long walk round the harbour at ${word}.\nMy friend Rui mends clocks.`);
  const visitor = await shopper(app, { portrait: true, profile: { biography } });
  await visitor.buy("card", { plan: "unlimited" });
  await queueLife(app.ctx.db, visitor.companion.id);
  const must = async (path, fields) => {
    const page = await visitor.post(path, fields);
    if (page.status !== 200) throw new Error(`${path} gave ${page.status}: ${page.text}`);
    await app.settled();
    return page;
  };
  const photo = await sharp({ create: { width: 40, height: 30, channels: 3, background: "teal" } })
    .jpeg()
    .toBuffer();

  await must("/settings", { intent: "nickname", nickname: word });
  await must("/settings", {
    intent: "steering",
    aboutMe: `I live in ${word}`,
    talkStyle: `Say ${word}`,
    pronouns: word,
  });
  await must("/chatbot", { message: `My sister's name is ${word}`, image: new Blob([photo]) });
  const reply = async () =>
    `/chatbot/messages/${(await visitor.messages()).findLast(({ sender }) => sender === "husband").id}`;
  await must(await reply(), { intent: "regenerate", hint: `Mention ${word}` });
  await must(await reply(), { intent: "edit-reply", message: `I know ${word} well` });
  await must(await reply(), { intent: "report", reason: "untrue", share: "on" });
  await must("/settings", { intent: "story", nickname: word, howWeMet: `On the ferry to ${word}` });
  await must("/chatbot", { audio: new Blob([readFileSync("tests/fixtures/voice/thank-you.ogg")]) });
  await must("/memories", { intent: "add", notes: `I grew up near ${word}` });
  await must("/voice", { description: `A deep, warm and slow voice from ${word}` });
  await must("/albums/new", { theme: "casual", key: "album" });
  await must("/check-ins", { frequency: "daily", timeOfDay: "evening" });
  await must("/edit-husband", { intent: "save", hobbies: `Collecting maps of ${word}` });
  await must("/import", { text: `Me: Do you remember ${word}?\n${word}: I do` });
  await must("/forgot-password", { email: visitor.user.email });
  await must("/sms", { phone });
  const { body } = app.sandboxes.twilio.network.texts.findLast((text) => text.to === phone);
  await must("/sms/code", { code: /\d{6}/.exec(body)[0] });
  await textHim(app, phone, `Greetings from ${word}`);
  const push = await startPushSandbox();
  await subscribed(visitor, push);
  await push.close();
  // Draws the facts now, which a job would otherwise do part of the way through a test.
  await visitor.get("/memories");
  await app.settled();
  return visitor;
}
