// Has the embedded model answer each goodbye through the real reply path, and writes the replies out to be judged.
// GOODBYES=5 takes only that many, and GOODBYES_FILE names the file.
import { appendFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readExamples } from "../scripts/heads/examples";
import { startApp } from "../tests/support/app";
import { spouse } from "../tests/support/people";
import { embeddedSettings } from "./support/embedded-settings";
import { report } from "./support/figures";

const { GOODBYES, GOODBYES_FILE } = process.env;
const file = GOODBYES_FILE || join(tmpdir(), "dearly-goodbyes.jsonl");
const goodbyes = readExamples("tests/fixtures/judgement/goodbyes.txt").slice(
  0,
  Number(GOODBYES) || undefined,
);

const app = await startApp(await embeddedSettings());
const robin = await spouse(app);
writeFileSync(file, "");

let [answered, recognised] = [0, 0];
for (const { text } of goodbyes) {
  await robin.say(text);
  const messages = await robin.messages();
  const reply = messages.findLast(({ sender, status }) => sender === "husband" && status === "sent");
  answered += Number(reply !== undefined);
  recognised += Number(messages.some(({ leaving }) => leaving));
  appendFileSync(file, `${JSON.stringify({ goodbye: text, reply: reply?.content ?? null })}\n`);
  // Each goodbye stands alone. A new user for each would have the model read his profile afresh.
  await app.ctx.db.message.deleteMany({ where: { companionId: robin.companion.id } });
  await app.ctx.db.fact.deleteMany({ where: { companionId: robin.companion.id } });
  await app.ctx.db.user.update({ where: { id: robin.user.id }, data: { ageAskedAt: null } });
}
await app.close();
report("Read as a goodbye", `${recognised} of ${goodbyes.length}`);
report("Answered", `${answered} of ${goodbyes.length}`);
report("His replies, a JSON object a line", file);
