// Playwright drives only its own patched builds, so Debian's Firefox and WebKitGTK are driven through WebDriver.

import { execSync, spawn, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { expect, vi } from "vitest";
import { scratchFolder } from "../../support/app";
import { freePort } from "../../support/ports";
import { condaProgram } from "./conda";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const PACKAGES =
  "firefox-esr webkit2gtk-driver xvfb xauth pulseaudio gstreamer1.0-plugins-good gstreamer1.0-libav";

const pathOf = (program) => spawnSync("which", [program], { encoding: "utf8" }).stdout.trim();

function requireBrowsers() {
  const installed = () => ["firefox-esr", "WebKitWebDriver", "xvfb-run", "pulseaudio"].every(pathOf);
  if (!installed() && process.getuid?.() === 0)
    execSync(`apt-get update -qq && apt-get install -y -qq --no-install-recommends ${PACKAGES}`, {
      stdio: "ignore",
    });
  if (!installed()) throw new Error(`These tests need Debian's ${PACKAGES}.`);
}

/** Without a sound card, Firefox never starts Web Audio. */
function silentSpeakers() {
  const HOME = scratchFolder();
  const modules = ["module-null-sink", `module-native-protocol-unix socket=${HOME}/sound auth-anonymous=1`];
  const server = spawn(
    "pulseaudio",
    ["-n", "--exit-idle-time=-1", ...modules.flatMap((name) => ["-L", name])],
    {
      stdio: "ignore",
      env: { PATH: process.env.PATH, HOME },
    },
  );
  server.on("exit", () => rmSync(HOME, { recursive: true, force: true }));
  return { address: `unix:${HOME}/sound`, stop: () => server.kill() };
}

const ENGINES = {
  Firefox: (port, script) => ({
    command: [condaProgram("geckodriver", "geckodriver"), `--port=${port}`, "--websocket-port=0"],
    capabilities: {
      "moz:firefoxOptions": {
        binary: pathOf("firefox-esr"),
        prefs: { "javascript.enabled": script, "media.autoplay.default": 0 },
      },
    },
  }),
  WebKit: (port, script) => ({
    command: ["WebKitWebDriver", `--port=${port}`],
    capabilities: {
      "webkitgtk:browserOptions": {
        args: ["--automation", "--autoplay-policy=allow", `--enable-javascript=${script}`],
      },
    },
  }),
};

export async function openBrowser(engine: keyof typeof ENGINES, script: boolean) {
  requireBrowsers();
  const port = await freePort();
  const { command, capabilities } = ENGINES[engine](port, script);
  const speakers = silentSpeakers();
  const env = { ...process.env, PULSE_SERVER: speakers.address };
  const driver = spawn("xvfb-run", ["-a", ...command], { stdio: "ignore", detached: true, env });

  async function call(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: body && JSON.stringify(body),
      headers: { "Content-Type": "application/json" },
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path} ${JSON.stringify(body)}: ${value.error} ${value.message}`);
    return value;
  }
  function stop() {
    process.kill(-driver.pid);
    speakers.stop();
  }
  async function newSession() {
    await expect.poll(() => call("/status")).toMatchObject({ ready: true });
    // Without script, the page of a reply goes on loading for as long as he writes.
    return call("/session", { capabilities: { alwaysMatch: { ...capabilities, pageLoadStrategy: "none" } } });
  }
  const { sessionId } = await newSession().catch((error) => {
    stop();
    throw error;
  });
  const session = (path, body, method) => call(`/session/${sessionId}${path}`, body, method);
  const run = (script, ...args) => session("/execute/sync", { script, args });

  /** Tries until the page has loaded and has the element. */
  const onElement = (xpath, action, body) =>
    vi.waitFor(
      async () => {
        expect(await run("return document.readyState")).not.toBe("loading");
        const element = await session("/element", { using: "xpath", value: xpath });
        await run("arguments[0].scrollIntoView({ block: 'center' })", element);
        await session(`/element/${element[ELEMENT]}/${action}`, body);
      },
      { timeout: 30_000, interval: 200 },
    );

  return {
    run,
    open: (url) => session("/url", { url }),
    click: (xpath) => onElement(xpath, "click", {}),
    type: (name, text) => onElement(`//*[self::input or self::textarea][@name="${name}"]`, "value", { text }),
    screenshot: async () => Buffer.from(await session("/screenshot"), "base64"),
    close: () => session("", undefined, "DELETE").finally(stop),
  };
}
