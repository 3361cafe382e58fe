import { createCipheriv, createHash, randomBytes } from "node:crypto";
import type { FileHandle } from "node:fs/promises";
import type { Upload } from "~/domain/upload";

/** A turn of a call fits in this, and never touches the disk. */
const BUFFER_BYTES = 256 * 1024;
const BLOCK_BYTES = 16;

/**
 * Receives one upload into a scratch file, so that only a little of it is ever in memory. The file's key is
 * only in memory, since the disk's freed blocks can outlast it.
 */
export class Spool implements Upload {
  byteLength = 0;
  readonly #hash = createHash("sha256");
  readonly #key = randomBytes(32);
  #file: FileHandle | undefined;
  #written = 0;
  #buffered: Uint8Array[] = [];
  #holders = 1;

  constructor(private readonly openFile: () => Promise<FileHandle>) {}

  get digest(): string {
    return this.#hash.copy().digest("base64url");
  }

  /** Counter mode is its own inverse, and can start at any place in the file. */
  #cipherAt(position: number) {
    const counter = Buffer.alloc(BLOCK_BYTES);
    counter.writeUInt32BE(Math.floor(position / BLOCK_BYTES), BLOCK_BYTES - 4);
    const cipher = createCipheriv("aes-256-ctr", this.#key, counter);
    cipher.update(Buffer.alloc(position % BLOCK_BYTES));
    return cipher;
  }

  async write(chunk: Uint8Array): Promise<void> {
    this.#hash.update(chunk);
    this.#buffered.push(chunk);
    this.byteLength += chunk.length;
    if (this.byteLength - this.#written < BUFFER_BYTES) return;
    this.#file ??= await this.openFile();
    await this.#file.writeFile(this.#cipherAt(this.#written).update(Buffer.concat(this.#buffered.splice(0))));
    this.#written = this.byteLength;
  }

  async read(start = 0, end = this.byteLength): Promise<Uint8Array> {
    if (this.#holders === 0) throw new Error("The upload was released before it was read.");
    const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(end, this.byteLength) - start));
    const onDisk = Math.max(0, Math.min(bytes.length, this.#written - start));
    if (onDisk < bytes.length) {
      if (this.#buffered.length > 1) this.#buffered = [Buffer.concat(this.#buffered)];
      const from = start + onDisk - this.#written;
      bytes.set((this.#buffered[0] as Uint8Array).subarray(from, from + bytes.length - onDisk), onDisk);
    }
    if (onDisk === 0) return bytes;
    const read = await this.#file?.read(bytes, 0, onDisk, start);
    if (read?.bytesRead !== onDisk) throw new Error("The upload could not be read back.");
    const cipher = this.#cipherAt(start);
    for (let at = 0; at < onDisk; at += BUFFER_BYTES) {
      bytes.set(cipher.update(bytes.subarray(at, Math.min(at + BUFFER_BYTES, onDisk))), at);
    }
    return bytes;
  }

  hold(): void {
    this.#holders++;
  }

  async release(): Promise<void> {
    if (--this.#holders === 0) await this.#file?.close();
  }
}
