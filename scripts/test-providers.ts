// Runs tests/providers against the test mode of each provider whose keys are set, or with --sandboxes against ours.
import { spawnSync } from "node:child_process";
import { liveKeysIn, providersIn } from "../tests/providers/keys";

function run(REAL_PROVIDERS: "on" | "off"): number {
  const flags = ["--no-file-parallelism", "--testTimeout=1800000", "--reporter=verbose"];
  const vitest = ["node_modules/vitest/vitest.mjs", "run", "tests/providers/checks", ...flags];
  const env = { ...process.env, REAL_PROVIDERS };
  return spawnSync(process.execPath, vitest, { stdio: "inherit", env }).status ?? 1;
}

function testProviders(): number {
  const live = liveKeysIn(process.env);
  if (live.length > 0) throw new Error(["Nothing was run.", ...live].join("\n"));
  if (process.argv.includes("--sandboxes")) return run("off");
  const providers = Object.entries(providersIn(process.env));
  const status = providers.some(([, { lacks }]) => !lacks) ? run("on") : 0;
  for (const [name, { lacks, sandbox }] of providers) {
    if (lacks) console.log(`Skipped ${name}: it needs ${lacks}.`);
    else if (sandbox) console.log(`${name} is on this machine, so a sandbox was tested in its place.`);
  }
  return status;
}

try {
  process.exitCode = testProviders();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
