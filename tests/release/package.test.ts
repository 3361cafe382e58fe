import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "~/platform/package-root";
import { launch, untilHealthy } from "../operations/support/dearly";
import { newlywed } from "../operations/support/journey";
import { folderForTest } from "../operations/support/scratch";
import { MODELS_DIR } from "../support/models";
import { freePort } from "../support/ports";
import { cleanCheckout, sh } from "./support/checkout";

async function packed(checkout: string): Promise<string> {
  symlinkSync(packagePath("node_modules"), join(checkout, "node_modules"));
  return join(checkout, (await sh("npm pack --silent", checkout)).trim().split("\n").at(-1));
}

async function committed(checkout: string): Promise<string> {
  await sh(
    "git init -q; git add -A; git -c user.name=Test -c user.email=test@example.com commit -qm Test",
    checkout,
  );
  return `git+file://${checkout}`;
}

test.each([
  ["npm pack", packed],
  ["a git URL", committed],
])("installed from %s, `npx dearly local` ends in a reply from the embedded model", async (_, publish) => {
  const [checkout, project] = [await cleanCheckout(), folderForTest()];
  writeFileSync(join(project, "package.json"), "{}");
  await sh(`npm install --no-audit --no-fund ${await publish(checkout)}`, project);
  rmSync(checkout, { recursive: true });

  const PORT = String(await freePort());
  const url = `http://127.0.0.1:${PORT}`;
  const models = {
    MODELS_DIR,
    EMBEDDED_CHAT_MODEL: "SmolLM2-135M-Instruct",
    EMBEDDED_CHAT_THREADS: "1",
    SPEECH_THREADS: "1",
  };
  const env = { ...models, PORT, APP_URL: url, HOME: folderForTest() };
  const server = await untilHealthy(launch(["npx", "--no", "dearly", "local"], env, project), url);

  const robin = await newlywed(url);
  expect(await robin.ask("How was your day?")).toMatch(/\w+/);
  expect(server.output()).toContain(`is ready at ${url}`);
  expect(server.output()).not.toContain('"level":"error"');
});
