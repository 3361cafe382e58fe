// A process that only recalls, so that its peak memory, printed in MB, is that of recall and not of filling the database.
import { memoriesForReply } from "~/domain/memory/for-reply";
import { PAST_THE_END } from "~/domain/memory/turn-table";
import { systemClock } from "~/platform/clock";
import { openDatabase } from "~/platform/database/database";
import { jsonLog } from "~/platform/log";
import { Turnstile } from "~/platform/turnstile";
import { embeddedEncoder } from "~/services/sentences/embedded-encoder";
import { MODELS_DIR } from "../../tests/support/models";
import { QUESTIONS } from "./crowd";

const [path, companionId] = process.argv.slice(2);
const encoder = embeddedEncoder(MODELS_DIR);
const db = await openDatabase(path);
const ctx = {
  db,
  clock: systemClock,
  log: jsonLog((line) => console.error(line)),
  services: { encoder },
  recalls: new Turnstile(4),
};

for (let run = 0; run < 40; run++) {
  const query = QUESTIONS[run % QUESTIONS.length];
  await memoriesForReply(ctx, { companionId, query, beforeId: PAST_THE_END, small: false });
}
console.log(Math.round(process.resourceUsage().maxRSS / 1024));
encoder.close();
await db.$disconnect();
