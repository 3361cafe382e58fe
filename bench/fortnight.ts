// A simulated fortnight with the embedded model, through the real reply path, written out to be read and judged.
// FORTNIGHT_FILE names the transcript.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DateTime } from "luxon";
import { queueLife } from "~/domain/life/days";
import { MINUTE } from "~/platform/clock";
import { startApp, testClock } from "../tests/support/app";
import { spouse } from "../tests/support/people";
import { embeddedSettings } from "./support/embedded-settings";
import { report } from "./support/figures";

const { FORTNIGHT_FILE } = process.env;
const file = FORTNIGHT_FILE || join(tmpdir(), "dearly-fortnight.txt");
const { aboutMe, nickname, profile, story, scenes } = JSON.parse(
  readFileSync("bench/conversations/fortnight.json", "utf8"),
);
const timeZone = "Europe/London";
const timeOf = ({ at }: { at: string }) => DateTime.fromISO(at, { zone: timeZone }).toJSDate();
const write = (line: string) => appendFileSync(file, `${line}\n`);

const app = await startApp(await embeddedSettings(), { clock: testClock(timeOf(scenes[0])) });
const { db } = app.ctx;
const user = await spouse(app, {
  profile: { ...profile, ...story },
  user: { aboutMe, nickname, timeZone },
});
writeFileSync(file, "");
await queueLife(db, user.companion.id);

const replies: string[] = [];
for (const scene of scenes) {
  app.clock.advance(Math.max(0, +timeOf(scene) - +app.clock.now()));
  await app.settled();
  write(`\n## ${scene.title} (${scene.at})`);
  for (const text of scene.says) {
    const before = (await user.messages()).length;
    await user.say(text);
    for (const { sender, content } of (await user.messages()).slice(before)) {
      write(`${sender}: ${content}`);
      if (sender === "husband") replies.push(content);
    }
  }
  app.clock.advance(5 * MINUTE);
}

write(`\n## His world\n${(await db.companion.findFirstOrThrow()).world}`);
for (const { day, news } of await db.lifeDay.findMany()) write(`${day ?? "Not yet told"}: ${news}`);
await app.close();
report(
  "Replies that end with a question",
  `${replies.filter((reply) => reply.endsWith("?")).length} of ${replies.length}`,
);
report("The transcript", file);
