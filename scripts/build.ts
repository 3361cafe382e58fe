import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { bundleForNode } from "./bundle";

await import("./generate-client");
execFileSync(process.execPath, ["node_modules/@remix-run/dev/dist/cli.js", "vite:build"], {
  env: { ...process.env, NODE_ENV: "production" },
  stdio: "inherit",
});
for (const name of readdirSync("build/client/assets")) {
  const path = `build/client/assets/${name}`;
  writeFileSync(`${path}.br`, brotliCompressSync(readFileSync(path)));
}

rmSync("build/cli", { recursive: true, force: true });
await bundleForNode(["app/cli/main.ts"], "build/cli");
await import("./build-children");
