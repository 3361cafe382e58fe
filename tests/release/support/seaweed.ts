import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { s3Client } from "~/platform/media/s3-client";
import { freePort } from "../../support/ports";
import { condaProgram } from "./conda";

/** A real S3 server on loopback, which checks signatures. */
export async function startSeaweed() {
  const folder = mkdtempSync(join(tmpdir(), "dearly-s3-"));
  const keys = { accessKeyId: "dearly", secretAccessKey: randomUUID() };
  const credentials = [{ accessKey: keys.accessKeyId, secretKey: keys.secretAccessKey }];
  const identities = [{ name: "dearly", credentials, actions: ["Admin", "Read", "Write", "List"] }];
  writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities }));

  const portFlags = ["s3", "master", "volume", "filer"].flatMap((part) => [
    `${part}.port`,
    `${part}.port.grpc`,
  ]);
  const ports = await Promise.all(portFlags.map(freePort));
  const flags = [
    ...portFlags.map((flag, index) => `-${flag}=${ports[index]}`),
    ...["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-s3.port.iceberg=0"],
    ...[`-dir=${folder}`, `-filer.localSocket=${folder}/filer.sock`, `-s3.localSocket=${folder}/s3.sock`],
    ...["-s3", `-s3.config=${folder}/s3.json`, "-master.volumeSizeLimitMB=256", "-volume.max=100"],
  ];
  const server = spawn(condaProgram("weed", "seaweedfs"), ["server", ...flags], {
    cwd: folder,
    stdio: "ignore",
  });
  const exited = once(server, "exit");
  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const send = s3Client({ ...keys, url: endpoint, region: "auto" });
  while (!(await send("GET", "").catch(() => undefined))) {
    if (server.exitCode !== null) throw new Error("SeaweedFS did not start.");
    await sleep(250);
  }

  return {
    /** The settings for a new, empty bucket. */
    async newBucket() {
      const BUCKET_NAME = randomUUID();
      await send("PUT", BUCKET_NAME);
      return {
        BUCKET_NAME,
        AWS_ENDPOINT_URL_S3: endpoint,
        AWS_ACCESS_KEY_ID: keys.accessKeyId,
        AWS_SECRET_ACCESS_KEY: keys.secretAccessKey,
      };
    },
    async close() {
      server.kill("SIGKILL");
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}

export type Seaweed = Awaited<ReturnType<typeof startSeaweed>>;
