import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export const shared = { resolve: { alias: { "~": fileURLToPath(new URL("app", import.meta.url)) } } };

export default defineConfig({
  ...shared,
  test: {
    include: ["tests/**/*.test.ts"],
    exclude: ["tests/release/**"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
    maxWorkers: 2,
    // Each file starts an app of its own, so files can share the code that a worker has loaded.
    isolate: false,
    setupFiles: "tests/support/undo-mocks.ts",
    // The built routes are plain JavaScript, which Node loads much faster than Vite does.
    server: { deps: { external: [/\/build\/server\//] } },
  },
});
