import { defineConfig, devices } from "@playwright/test";
import { launchOptions } from "./scripts/chromium";

export default defineConfig({
  testDir: "tests/browser",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    // A phone's user agent too: headless Chromium's own counts as a bot.
    ...devices["Moto G4"],
    viewport: { width: 360, height: 740 },
    deviceScaleFactor: 1,
    actionTimeout: 30_000,
    launchOptions: launchOptions(),
  },
});
