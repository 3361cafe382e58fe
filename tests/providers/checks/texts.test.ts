import { expect, onTestFinished, test } from "vitest";
import { later, MINUTE, systemClock } from "~/platform/clock";
import { listenOnLoopback } from "~/sandbox/sandbox";
import { startTwilioSandbox } from "~/sandbox/twilio/start";
import { connectSms } from "~/services/sms/connect";
import { A_PERSON, askOperator, modeOf, settingsFrom, TWILIO_TEST_SENDER } from "../keys";

const mode = modeOf("Twilio");
const hasTestCredentials =
  mode === "real" && settingsFrom(process.env).TWILIO_PHONE_NUMBER === TWILIO_TEST_SENDER;
const textTo = (to) => ({ to, body: "A test of Dearly's texts.", reference: 0, validSeconds: 600 });

async function phone() {
  if (mode === "real") {
    const number = process.env.TEST_PHONE_NUMBER;
    const reply = (word) => askOperator(`From ${number}, reply ${word}.`);
    return { sms: connectSms(settingsFrom(process.env)), number, reply };
  }
  const site = await listenOnLoopback((_request, response) => response.end());
  const twilio = await startTwilioSandbox({ appUrl: site.url, clock: systemClock });
  onTestFinished(() => twilio.network.settled().then(() => Promise.all([twilio.close(), site.close()])));
  const number = "+12025550143";
  const reply = (word) => twilio.network.textFrom(number, word);
  return { sms: connectSms(settingsFrom({ ...twilio.env, APP_URL: site.url })), number, reply };
}

test.skipIf(mode === "skipped" || hasTestCredentials)(
  "Twilio refuses texts after STOP, and takes them after START",
  async () => {
    const { sms, number, reply } = await phone();
    const since = later(new Date(), -MINUTE);
    async function replied(word) {
      await reply(word);
      const last = async () => (await sms.receivedSince(since)).findLast(({ from }) => from === number);
      await expect.poll(async () => (await last())?.body.trim().toUpperCase(), A_PERSON).toBe(word);
    }
    expect(await sms.send(textTo(number))).toMatch(/^SM/);
    await replied("STOP");
    await expect(sms.send(textTo(number))).rejects.toMatchObject({ code: "optedOut" });
    await replied("START");
    expect(await sms.send(textTo(number))).toMatch(/^SM/);
  },
);

// Test credentials receive nothing. They have a number that acts as if it had sent STOP.
if (hasTestCredentials) {
  test("Twilio's test credentials refuse a number that sent STOP, and take another", async () => {
    const sms = connectSms(settingsFrom(process.env));
    await expect(sms.send(textTo("+15005550004"))).rejects.toMatchObject({ code: "optedOut" });
    expect(await sms.send(textTo("+12025550143"))).toMatch(/^SM/);
  });
}
