import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { type Lease, toPrimary } from "~/http/standby";
import { jsonLog } from "~/platform/log";
import { listenOnLoopback } from "~/sandbox/sandbox";
import { freePort } from "../support/ports";

const never = new AbortController().signal;
const sha256 = (bytes: Buffer) => createHash("sha256").update(bytes).digest("hex");

async function listen(listener: RequestListener) {
  const server = await listenOnLoopback(listener);
  onTestFinished(server.close);
  return { url: server.url, host: new URL(server.url).host };
}

const standbyFor = (lease: () => Lease, patienceMs?: number) =>
  listen(
    toPrimary(
      lease,
      jsonLog(() => {}),
      patienceMs,
    ),
  );

async function standbyBefore(listener: RequestListener, ended = never) {
  const { host } = await listen(listener);
  return standbyFor(() => ({ primary: host, ended }));
}

test("a 20 MB body, the host and every cookie pass through unchanged", async () => {
  const { url, host } = await standbyBefore(async (req, res) => {
    res.setHeader("set-cookie", ["a=1", "b=2"]);
    res.end(`${req.method} ${req.headers.host}${req.url} ${sha256(await buffer(req))}`);
  });
  const body = randomBytes(20 * 2 ** 20);
  const response = await fetch(`${url}/chatbot?index`, { method: "POST", body });
  expect(await response.text()).toBe(`POST ${host}/chatbot?index ${sha256(body)}`);
  expect(response.headers.getSetCookie()).toEqual(["a=1", "b=2"]);
});

test("an upload that the primary refuses early gets the primary's own answer", async () => {
  const { url } = await standbyBefore((_, res) => res.writeHead(413).end("too large"));
  const response = await fetch(url, { method: "POST", body: randomBytes(30 * 2 ** 20) });
  expect([response.status, await response.text()]).toEqual([413, "too large"]);
});

test("words arrive as they are written, and a reader who leaves frees the primary's stream", async () => {
  const streams: ServerResponse[] = [];
  const { url } = await standbyBefore((_, res) => {
    streams.push(res);
    res.flushHeaders();
  });
  const reader = (await fetch(url)).body?.getReader();
  for (const word of ["Hello ", "love"]) {
    streams[0]?.write(word);
    expect(Buffer.from((await reader?.read())?.value ?? []).toString()).toBe(word);
  }
  await reader?.cancel();
  await expect.poll(() => streams[0]?.destroyed).toBe(true);
});

test("a stream from a primary that lost its lease breaks, and does not look finished", async () => {
  const lease = new AbortController();
  const { url } = await standbyBefore((_, res) => res.write("half a "), lease.signal);
  const response = await fetch(url);
  lease.abort();
  await expect(response.text()).rejects.toThrow("terminated");
});

test("a request waits for a primary that is still starting", async () => {
  const port = await freePort();
  let asked = 0;
  const { url } = await standbyFor(() => ({
    primary: ++asked > 1 ? `127.0.0.1:${port}` : undefined,
    ended: never,
  }));
  const response = fetch(url, { method: "POST", body: "kept" });
  await expect.poll(() => asked).toBeGreaterThan(2);
  const primary = createServer((req, res) => req.pipe(res)).listen(port, "127.0.0.1");
  expect(await (await response).text()).toBe("kept");
  await once(primary.close(), "close");
});

test("a waiting request is served here when this machine gets the lease", async () => {
  let asked = 0;
  const { url } = await standbyFor(() => ({
    app: ++asked > 2 ? (req, res) => req.pipe(res) : undefined,
    ended: never,
  }));
  expect(await (await fetch(url, { method: "POST", body: "kept" })).text()).toBe("kept");
});

test("a request that the primary may have acted on is not sent twice", async () => {
  let received = 0;
  const { url } = await standbyBefore((req) => {
    received++;
    req.socket.destroy();
  });
  expect((await fetch(url, { method: "POST", body: "pay" })).status).toBe(503);
  expect(received).toBe(1);
});

test("two standbys that name each other give up with a 503", async () => {
  const hosts: string[] = [];
  const first = await standbyFor(() => ({ primary: hosts[1], ended: never }), 100);
  const second = await standbyFor(() => ({ primary: hosts[0], ended: never }), 100);
  hosts.push(first.host, second.host);
  const response = await fetch(first.url);
  expect([response.status, response.headers.get("retry-after")]).toEqual([503, "5"]);
  expect(await response.text()).toContain("Back in a moment");
});
