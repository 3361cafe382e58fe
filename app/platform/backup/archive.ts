import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { extract, Header } from "tar";
import { z } from "zod";

export interface ArchiveEntry {
  name: string;
  size: number;
  chunks: AsyncIterable<Buffer> | Buffer[];
}

const MANIFEST = "manifest.json";
const BLOCK = 512;

const manifestShape = z.object({
  format: z.enum(["dearly-backup-1", "dearly-backup-2"]),
  startedAt: z.iso.datetime(),
  /** Whether the server was recording erasures, so that a restore can replay the later ones. */
  journalled: z.boolean(),
  sha256: z.record(z.string().regex(/^(media\/|keys\/)?\w[\w.-]*$/), z.string()),
});

type Manifest = z.output<typeof manifestShape>;

/** tar's own packer reads only from disk, and media may be in a bucket. Returns the entry's checksum. */
async function* entryBlocks({ name, size, chunks }: ArchiveEntry, mtime: Date) {
  const header = Buffer.alloc(BLOCK);
  new Header({ path: name, type: "File", mode: 0o600, size, mtime }).encode(header);
  yield header;
  const hash = createHash("sha256");
  for await (const chunk of chunks) {
    hash.update(chunk);
    yield chunk;
  }
  yield Buffer.alloc((BLOCK - (size % BLOCK)) % BLOCK);
  return hash.digest("hex");
}

/** Writes a .tar.gz that ends with the checksums of its files. It appears whole or not at all. */
export async function writeArchive(
  path: string,
  { startedAt, journalled }: { startedAt: Date; journalled: boolean },
  entries: AsyncIterable<ArchiveEntry>,
): Promise<void> {
  async function* blocks() {
    const manifest: Manifest = {
      format: "dearly-backup-2",
      startedAt: startedAt.toISOString(),
      journalled,
      sha256: {},
    };
    for await (const entry of entries) manifest.sha256[entry.name] = yield* entryBlocks(entry, startedAt);
    const json = Buffer.from(JSON.stringify(manifest));
    yield* entryBlocks({ name: MANIFEST, size: json.length, chunks: [json] }, startedAt);
    yield Buffer.alloc(2 * BLOCK);
  }
  const part = `${path}.part`;
  try {
    await pipeline(blocks, createGzip({ level: 1 }), createWriteStream(part, { mode: 0o600, flush: true }));
    await rename(part, path);
  } finally {
    await rm(part, { force: true });
  }
}

async function checksumOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

/** Unpacks into the folder and checks every file. Throws if anything is missing or changed. */
export async function unpackArchive(path: string, folder: string): Promise<Manifest> {
  await extract({
    file: path,
    cwd: folder,
    strict: true,
    preserveOwner: false,
    filter: (_, entry) => "type" in entry && entry.type === "File",
  });
  const manifest = manifestShape.safeParse(JSON.parse(await readFile(join(folder, MANIFEST), "utf8"))).data;
  if (!manifest) throw new Error("its list of files is not one that this version writes");
  for (const [name, checksum] of Object.entries(manifest.sha256)) {
    if ((await checksumOf(join(folder, name))) !== checksum) throw new Error(`${name} fails its checksum`);
  }
  return manifest;
}
