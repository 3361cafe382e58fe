// Loads the chat again and again. It has a process of its own, so that making the load adds nothing to its waits.
import { setTimeout as sleep } from "node:timers/promises";

const PAUSE_MS = 50;
const WARM_UP_PAGES = 20;
const [url, Cookie] = process.argv.slice(2);

async function loadPage() {
  const start = performance.now();
  const response = await fetch(`${url}/chatbot`, { headers: { Cookie }, redirect: "manual" });
  await response.arrayBuffer();
  if (response.status !== 200) throw new Error(`The bystander's page got ${response.status}`);
  return performance.now() - start;
}

for (let page = 0; page < WARM_UP_PAGES; page++) await loadPage();
let stopped = false;
process.on("disconnect", () => process.exit());
process.on("message", () => {
  stopped = true;
});
process.send("ready");

const waits = [];
while (!stopped) {
  waits.push(await loadPage());
  await sleep(PAUSE_MS);
}
process.send({ longest: Math.max(...waits), pages: waits.length });
