// Runs every benchmark, or those named: `npm run bench -- phone server`.
import { spawnSync } from "node:child_process";
import { cpus, loadavg } from "node:os";

const ALL = [
  "phone",
  "server",
  "sealing",
  "litefs",
  "streams",
  "crowd",
  "server-memory",
  "import",
  "recall",
  "answers",
  "voice",
  "voices",
  "judgement",
  "goodbyes",
  "fortnight",
  "embedded-chat",
];
const names = process.argv.length > 2 ? process.argv.slice(2) : ALL;

const unknown = names.filter((name) => !ALL.includes(name));
if (unknown.length > 0) {
  console.error(`There is no benchmark "${unknown[0]}". There are: ${ALL.join(", ")}.`);
  process.exit(1);
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of names) {
  console.log(`\n== ${name} (load ${loadavg()[0]?.toFixed(1)})`);
  const { status } = spawnSync(process.execPath, ["--import=tsx", `bench/${name}.ts`], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
