// How long the reader takes over a message, with the real encoder.
import { checkCare } from "~/domain/safety/care-check";
import { judgeContent } from "~/domain/safety/content";
import { embeddedEncoder } from "~/services/sentences/embedded-encoder";
import { readExamples } from "../scripts/heads/examples";
import { MODELS_DIR } from "../tests/support/models";
import { median, report } from "./support/figures";

const TARGET_MS = 50;
const RUNS = 200;

const encoder = embeddedEncoder(MODELS_DIR);
const texts = readExamples("tests/fixtures/judgement/everyday.txt").map(({ text }) => text);

async function timeCheck(text: string): Promise<number> {
  const start = performance.now();
  const care = await checkCare(encoder, text, ["That sounds like a long day. How are you feeling now?"]);
  if (care.fellBack) throw new Error("The encoder gave no answer.");
  judgeContent(text, care);
  return performance.now() - start;
}

await encoder.embed(["Ready?"]);
for (const text of texts.slice(1, 6)) await timeCheck(text);
const times: number[] = [];
for (let run = 0; run < RUNS; run++)
  times.push(await timeCheck(texts[Math.floor((run * texts.length) / RUNS)] ?? ""));
const slow = times.toSorted((one, other) => one - other)[Math.floor(RUNS * 0.95)] ?? 0;
report(`An everyday message, median of ${RUNS} (target ${TARGET_MS} ms)`, `${median(times).toFixed(1)} ms`);
report("  95th percentile", `${slow.toFixed(1)} ms`);
report("A message of 4,000 characters", `${(await timeCheck(texts.join(" ").slice(0, 4000))).toFixed(0)} ms`);
encoder.close();
if (median(times) >= TARGET_MS) process.exitCode = 1;
