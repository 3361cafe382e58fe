import { onTestFinished } from "vitest";
import { textOf } from "~/sandbox/chat-requests";
import { startApp, testClock } from "../support/app";

export const STORY = {
  howWeMet: "You held the bus for me, in the rain",
  weddingDate: "2021-03-13",
  birthday: "09-02",
};
export const WORLD = "My friend Rui mends clocks and is always late.\nI am restoring an oak dresser.";
export const NEWS = [
  "I sanded the top of the dresser.",
  "Rui brought me two brass handles.",
  "I gave the dresser its first coat of wax.",
];

export const wholeText = ({ messages }) => messages.map(textOf).join("\n");

/** The product on Monday 1 March 2027, at 7 pm in New York, with a model that writes WORLD and then NEWS in turn. */
export async function marchEvening(settings = {}) {
  const app = await startApp(settings, { clock: testClock(new Date("2027-03-02T00:00:00Z")) });
  onTestFinished(() => app.close());
  const news = [...NEWS];
  app.chat.liveWith((body) => (wholeText(body).includes("next entry") ? (news.shift() ?? "") : WORLD));
  return Object.assign(app, {
    prompt: () => wholeText(app.chat.requests.at(-1)),
    /** The part of the prompt that is about this moment. */
    lastTurn: () => textOf(app.chat.requests.at(-1).messages.at(-1)),
    async wait(milliseconds) {
      app.clock.advance(milliseconds);
      await app.settled();
    },
  });
}
