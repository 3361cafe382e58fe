// The chat on a slow phone, beside a bare HTML form. Each visit is a first one, with an empty cache.
import { chromium, devices } from "@playwright/test";
import { listenOnLoopback } from "~/sandbox/sandbox";
import { launchOptions } from "../scripts/chromium";
import { startApp } from "../tests/support/app";
import { spouse } from "../tests/support/people";
import { LINES } from "./support/crowd";
import { median, report } from "./support/figures";

const VISITS = 21;
const NETWORK = {
  offline: false,
  latency: 150,
  downloadThroughput: 1_600_000 / 8,
  uploadThroughput: 750_000 / 8,
};

/** Usable is the first frame in which the text box is on screen with nothing over it. */
const IN_THE_PAGE = `
  window.shift = 0;
  new PerformanceObserver((list) => { for (const { value } of list.getEntries()) shift += value; })
    .observe({ type: "layout-shift", buffered: true });
  requestAnimationFrame(function look() {
    const box = document.querySelector("textarea");
    const { x, y, width, height } = box?.getBoundingClientRect() ?? {};
    if (box && document.elementFromPoint(x + width / 2, y + height / 2) === box) window.usable = performance.now();
    else requestAnimationFrame(look);
  });`;

const browser = await chromium.launch(launchOptions());

async function visit(url, cookies = []) {
  const context = await browser.newContext({
    ...devices["Moto G4"],
    viewport: { width: 360, height: 740 },
    deviceScaleFactor: 2,
  });
  await context.addCookies([...cookies].map(([name, value]) => ({ name, value, url })));
  const page = await context.newPage();
  await page.addInitScript(IN_THE_PAGE);
  const session = await context.newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", NETWORK);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.goto(url);
  await page.waitForTimeout(2500);
  const { files, ...figures } = await page.evaluate(() => ({
    usable: window.usable,
    painted: performance.getEntriesByName("first-contentful-paint")[0].startTime,
    shift: window.shift,
    files: performance
      .getEntries()
      .map(({ name, entryType, encodedBodySize }) => ({ name, entryType, encodedBodySize })),
  }));
  const kilobytes = (wanted) =>
    files.filter(wanted).reduce((sum, file) => sum + file.encodedBodySize, 0) / 1000;
  figures.markup = kilobytes(({ name, entryType }) => entryType === "navigation" || name.endsWith(".css"));
  figures.script = kilobytes(({ name }) => name.endsWith(".js"));
  await context.close();
  return figures;
}

const bare = await listenOnLoopback((_request, response) =>
  response
    .setHeader("Content-Type", "text/html")
    .end(
      '<!DOCTYPE html><meta name="viewport" content="width=device-width"><form><textarea></textarea><button>Send</button></form>',
    ),
);
const app = await startApp();

async function chatOf(count) {
  const visitor = await spouse(app, { portrait: true });
  const data = Array.from({ length: count }, (_, n) => ({
    companionId: visitor.companion.id,
    sender: n % 2 ? "husband" : "user",
    content: LINES[n % LINES.length],
    createdAt: new Date(Date.now() - (count - n) * 60_000),
  }));
  await app.ctx.db.message.createMany({ data });
  for (let warmUp = 0; warmUp < 20; warmUp++) await visitor.get("/chatbot");
  return {
    label: `/chatbot with ${count} messages`,
    visit: () => visit(`${app.url}/chatbot`, visitor.cookies),
    runs: [],
  };
}

const pages = [
  { label: "Baseline: a bare form", visit: () => visit(bare.url), runs: [] },
  await chatOf(50),
  await chatOf(50_000),
];
for (let round = 0; round < VISITS; round++) for (const page of pages) page.runs.push(await page.visit());

const typical = (page, figure) => median(page.runs.map((run) => run[figure]));
for (const page of pages) {
  const usable = typical(page, "usable");
  report(
    page.label,
    `usable in ${usable.toFixed(0)} ms, ${(usable / typical(pages[0], "usable")).toFixed(2)}× the form's (target 1.3×); painted in ${typical(page, "painted").toFixed(0)} ms`,
  );
  if (page === pages[0]) continue;
  const shift = Math.max(...page.runs.map((run) => run.shift));
  report(
    "",
    `${typical(page, "markup").toFixed(1)} kB of HTML and CSS, ${typical(page, "script").toFixed(1)} kB of script, worst layout shift ${shift.toFixed(4)}`,
  );
}
await Promise.all([browser.close(), bare.close(), app.close()]);
