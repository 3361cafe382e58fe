import { Readable } from "node:stream";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { Refusal } from "../../refusal";
import { pacer } from "../pace";
import { IMPORT_LIMITS } from "../view";
import { chunksOf, MEGABYTE, type Source, tooLarge, unreadable } from "./text";

/** With room for the transcript, folders and what a Mac adds. */
const MOST_ENTRIES = 2 * IMPORT_LIMITS.rows + 100;

export interface ArchivedFile {
  size: number;
  chunks(): AsyncIterable<Uint8Array>;
}

const damaged = (error: unknown) =>
  error instanceof Refusal
    ? error
    : unreadable("That ZIP is damaged or cut short. Please download it again.");

class SourceReader extends yauzl.RandomAccessReader {
  constructor(private readonly source: Source) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(chunksOf(this.source, start, Math.min(end, this.source.byteLength)), {
      objectMode: false,
    });
  }
}

/** yauzl stops an entry that unpacks to more than it declares, but leaves the checksum to us. */
async function* unpacked(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Uint8Array> {
  let checksum = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error("The checksum differs.");
  } catch (error) {
    throw damaged(error);
  }
}

/** A ZIP's files by name, without their folders. Nothing is unpacked until it is read, and never to disk. */
export async function openArchive(source: Source): Promise<Map<string, ArchivedFile>> {
  const files = new Map<string, ArchivedFile>();
  const pace = pacer();
  let unpackedBytes = 0;
  try {
    const options = { lazyEntries: true, autoClose: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(
      new SourceReader(source),
      source.byteLength,
      options,
    );
    if (zip.entryCount > MOST_ENTRIES) {
      throw tooLarge(
        `That ZIP has too many files: the limit is ${IMPORT_LIMITS.rows.toLocaleString("en-US")}.`,
      );
    }
    for await (const entry of zip.eachEntry()) {
      if (entry.isEncrypted())
        throw unreadable("That ZIP has a password. Please use the export as it was downloaded.");
      unpackedBytes += entry.uncompressedSize;
      if (unpackedBytes > IMPORT_LIMITS.unpackedMegabytes * MEGABYTE) {
        throw tooLarge(`That ZIP unpacks too large: the limit is ${IMPORT_LIMITS.unpackedMegabytes} MB.`);
      }
      const name = entry.fileName.slice(entry.fileName.lastIndexOf("/") + 1).toLowerCase();
      files.set(name, { size: entry.uncompressedSize, chunks: () => unpacked(zip, entry) });
      await pace();
    }
  } catch (error) {
    throw damaged(error);
  }
  return files;
}
