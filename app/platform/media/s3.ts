import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { isIP } from "node:net";
import { HOUR, MINUTE } from "../clock";
import type { OperationsSettings } from "../settings/operations";
import { type S3Options, StorageError, s3Client, xmlValues } from "./s3-client";
import type { MediaStore } from "./store";

/** One folder of an S3-compatible bucket. */
export interface Bucket extends MediaStore {
  /** Every key, or those that sort after one and start in some way, in order. */
  list(after?: string, start?: string): Promise<string[]>;
  /** These two move a file of any size without holding it in memory. */
  upload(key: string, path: string): Promise<void>;
  download(key: string, path: string): Promise<void>;
}

const PART_BYTES = 16 * 2 ** 20;

function s3Folder(options: S3Options, prefix: string): Bucket {
  const send = s3Client(options);
  const textOf = async (...request: Parameters<typeof send>) => (await send(...request)).text();
  const unlessMissing = (error: StorageError) => {
    if (error.code !== "NoSuchKey") throw error;
  };

  async function sendParts(key: string, uploadId: string, path: string): Promise<void> {
    const parts: string[] = [];
    for await (const body of createReadStream(path, { highWaterMark: PART_BYTES })) {
      const partNumber = String(parts.length + 1);
      const { headers } = await send("PUT", key, {
        query: { partNumber, uploadId },
        body,
        timeoutMs: 5 * MINUTE,
      });
      parts.push(`<Part><PartNumber>${partNumber}</PartNumber><ETag>${headers.get("etag")}</ETag></Part>`);
    }
    const body = `<CompleteMultipartUpload>${parts.join("")}</CompleteMultipartUpload>`;
    // This one call can fail after it has answered 200.
    const [code] = xmlValues(await textOf("POST", key, { query: { uploadId }, body }), "Code");
    if (code) throw new StorageError(code, 500);
  }

  return {
    async put(key, body) {
      await textOf("PUT", prefix + key, { body });
    },
    async get(key) {
      const response = await send("GET", prefix + key).catch(unlessMissing);
      return response ? Buffer.from(await response.arrayBuffer()) : undefined;
    },
    async remove(key) {
      await textOf("DELETE", prefix + key).catch(unlessMissing);
    },
    async list(after, start = "") {
      const keys: string[] = [];
      for (let more = true; more; ) {
        const last = keys.at(-1) ?? (after && prefix + after);
        const page = await textOf("GET", "", {
          query: { "list-type": "2", prefix: prefix + start, ...(last && { "start-after": last }) },
        });
        keys.push(...xmlValues(page, "Key"));
        more = xmlValues(page, "IsTruncated")[0] === "true";
      }
      return keys.map((key) => key.slice(prefix.length));
    },
    async upload(key, path) {
      const [uploadId = ""] = xmlValues(
        await textOf("POST", prefix + key, { query: { uploads: "" } }),
        "UploadId",
      );
      try {
        await sendParts(prefix + key, uploadId, path);
      } catch (error) {
        // Abandoned parts are invisible, so pruning would never reach them.
        await send("DELETE", prefix + key, { query: { uploadId } }).catch(() => {});
        throw error;
      }
    },
    async download(key, path) {
      const { body } = await send("GET", prefix + key, { timeoutMs: 6 * HOUR });
      await writeFile(path, body as unknown as AsyncIterable<Uint8Array>, { mode: 0o600 });
    },
  };
}

export function bucketUrl(endpoint: string, bucket: string, addressing: "host" | "path"): string {
  const { protocol, host, hostname } = new URL(endpoint);
  const hasSubdomains = hostname.includes(".") && !isIP(hostname);
  return addressing === "host" && hasSubdomains
    ? `${protocol}//${bucket}.${host}`
    : `${protocol}//${host}/${bucket}`;
}

/** Undefined when no object storage is set. */
export function connectBucket(
  settings: OperationsSettings,
  folder: "media" | "backups" | "erasures" | "keys",
): Bucket | undefined {
  const { BUCKET_NAME, AWS_ENDPOINT_URL_S3, AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY } = settings;
  if (!BUCKET_NAME || !AWS_ENDPOINT_URL_S3 || !AWS_ACCESS_KEY_ID || !AWS_SECRET_ACCESS_KEY) return undefined;
  const options = {
    url: bucketUrl(AWS_ENDPOINT_URL_S3, BUCKET_NAME, settings.BUCKET_ADDRESSING),
    region: settings.AWS_REGION,
    accessKeyId: AWS_ACCESS_KEY_ID,
    secretAccessKey: AWS_SECRET_ACCESS_KEY,
  };
  return s3Folder(options, `${folder}/`);
}
