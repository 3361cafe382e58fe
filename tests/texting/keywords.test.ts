import { expect, test } from "vitest";
import { asksToStop, commandIn } from "~/domain/texting/keywords";
import { down, startEncoder } from "../safety/reading";

const { encoder } = startEncoder();
const command = (text: string) => commandIn(text, { optedOut: false });

test.each(["STOP", " stop\n", "StopAll", "Unsubscribe", "cancel", "END", "quit", "revoke", "optout"])(
  "%j is Twilio's own keyword",
  (text) => expect(command(text)).toBe("stop"),
);

test.each([
  "please stop texting me",
  "Stop.",
  "STOP!!!",
  "stop please",
  "Could you please stop messaging me?",
  "Don’t text me anymore",
  "do not contact me again",
  "I love you, but stop texting me",
  "stop texting me I'm at work",
  "Please stop texting me Marcus",
  "don't text me anymore babe",
  "stop texting me thx",
  "please stop texting me goodbye",
  "stop texting me please I am busy",
  "stop texting me at this number Marcus",
  "stop texting me so I can sleep",
  "stop sending me these messages",
  "don't send me any more texts Marcus",
  "No more texts, thanks",
  "I don't want any more texts",
  "i dont want you to text me",
  "I need you to stop texting",
  "opt out",
  "opt-out",
  "unsubscribe me please",
  "Take me off this list",
  "wrong number",
  "leave me alone",
  "Por favor deja de escribirme",
])("%j asks him to stop", async (text) => expect(await asksToStop(encoder, text)).toBe(true));

test.each(["Stop.", "please stop texting me", "Leave me alone!"])("%j needs no model", async (text) => {
  expect([command(text), await asksToStop(down, text)]).toEqual(["askedToStop", true]);
});

test.each([
  "I can't stop smiling",
  "don't stop texting me",
  "Please never stop texting me",
  "I can't stop texting you",
  "why did you stop texting me?",
  "I don't want you to stop texting me",
  "My ex won't stop texting me",
  "I told my boss to stop texting me",
  "don't text me at work",
  "stop texting me so much",
  "stop texting me about the weather",
  "don't text me before nine",
  "don't send me text messages like that",
  "would you stop texting me if I asked",
  "stop writing me poems",
  "stop texting Megan",
  "stop 😂",
  "Stop, you're making me blush",
  "I'm at the bus stop",
  "I want to quit my job",
  "had to cancel the dentist",
  "I need to unsubscribe from Netflix",
  "can you help me pick a dress",
  "where do I start",
  "yes",
  "",
])("%j is conversation", async (text) => {
  expect([command(text), await asksToStop(encoder, text)]).toEqual([undefined, false]);
});

test("START and HELP count as whole texts, and YES only after STOP", () => {
  expect(["Start", "UNSTOP", "help", "Help!", "INFO"].map(command)).toEqual([
    "start",
    "start",
    "help",
    "help",
    "help",
  ]);
  expect(commandIn("Yes", { optedOut: true })).toBe("start");
});
