import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { idOf } from "../support/crowd";
import { atMost, exactly, noted, type Scenario, timed } from "./scenario";

function clearingOf(messages: number): Scenario {
  return {
    name: `clear-${messages / 1000}k`,
    title: `clear a chat of ${messages.toLocaleString("en-US")} messages`,
    users: 1,
    longChat: messages,
    async run({ crowd, visitors: [owner] }) {
      const db = new Sqlite(crowd.path, { readonly: true });
      const last = db.prepare("SELECT max(id) FROM Message").pluck().get();
      const oneLeft = db.prepare("SELECT 1 FROM Message WHERE companionId = ? AND id <= ? LIMIT 1");
      const [goneMs, { html }] = await timed(() => owner.post("/chatbot/clear"));
      const [removedMs] = await timed(async () => {
        while (oneLeft.get(idOf("him", 0), last)) await sleep(200);
      });
      // The bystander stays for the wiping of the log that follows.
      await sleep(2000);
      db.close();
      return [
        atMost("The empty chat shows after", goneMs, 500, "ms"),
        exactly(
          "Of the user's messages, still shown",
          html.match(/<[^<>]* data-sender="user"/g)?.length ?? 0,
          0,
        ),
        noted("The last row is removed after", `${Math.round(goneMs + removedMs)} ms`),
      ];
    },
  };
}

const divorce: Scenario = {
  name: "divorce-500k",
  title: "end a marriage of 500,000 messages",
  users: 1,
  longChat: 500_000,
  async run({ crowd, visitors: [owner] }) {
    const hasKey = () =>
      readdirSync(join(crowd.env.DATA_DIR, "keys")).some((name) => name.startsWith(idOf("user", 0)));
    const [destroyedMs] = await timed(async () => {
      await owner.post("/divorce", { confirmation: "CONFIRM_DIVORCE" });
      while (hasKey()) await sleep(5);
    });
    const db = new Sqlite(crowd.path, { readonly: true });
    const [removedMs] = await timed(async () => {
      while (db.prepare("SELECT 1 FROM Companion WHERE id = ?").get(idOf("him", 0))) await sleep(200);
    });
    await sleep(2000);
    db.close();
    return [
      atMost("The key is destroyed after", destroyedMs, 1000, "ms"),
      noted("The last row is removed after", `${Math.round(destroyedMs + removedMs)} ms`),
    ];
  },
};

export const clearing = [clearingOf(50_000), clearingOf(500_000), divorce];
