import { expect, test } from "vitest";
import { estimateTokens } from "~/domain/replies/fit-prompt";
import { rememberer, sharedApp } from "./rig";

const app = sharedApp({ CHAT_CONTEXT_TOKENS: "128000", CHAT_HISTORY_TOKENS: "1500" });

test("a capable model gets dated history within the budget, whose start stays put, and forty recalled turns", async () => {
  const robin = await rememberer(app());
  await robin.chatter(160, { daysAgo: 9 });
  app().chat.answerWith(() => "Mm, go on.");
  const prompts = [];
  for (const said of ["Evening", "The library was busy", "I had soup"]) {
    prompts.push(JSON.parse(await robin.promptFor(said))[0].messages);
  }
  const history = prompts[0].slice(1, -1);
  const text = history.map(({ content }) => content).join("\n");
  expect(history.length).toBeGreaterThan(40);
  expect(estimateTokens(text)).toBeLessThan(1500);
  expect(text).toMatch(/\(\w+day \d+ \w+ \d{4}, [\d:]+ [AP]M, 23 hours later\)/);
  for (const later of prompts.slice(1))
    expect(later.slice(0, history.length + 1)).toEqual(prompts[0].slice(0, -1));
  expect(prompts[1].at(-1).content.match(/^On .* said: /gm)).toHaveLength(40);
});
