import { createHash } from "node:crypto";
import type { FileHandle } from "node:fs/promises";
import type { Upload } from "~/domain/upload";

/** A turn of a call fits in this, and never touches the disk. */
const BUFFER_BYTES = 256 * 1024;

/** Receives one upload into a scratch file, so that only a little of it is ever in memory. */
export class Spool implements Upload {
  byteLength = 0;
  readonly #hash = createHash("sha256");
  #file: FileHandle | undefined;
  #written = 0;
  #buffered: Uint8Array[] = [];
  #holders = 1;

  constructor(private readonly openFile: () => Promise<FileHandle>) {}

  get digest(): string {
    return this.#hash.copy().digest("base64url");
  }

  async write(chunk: Uint8Array): Promise<void> {
    this.#hash.update(chunk);
    this.#buffered.push(chunk);
    this.byteLength += chunk.length;
    if (this.byteLength - this.#written < BUFFER_BYTES) return;
    this.#file ??= await this.openFile();
    await this.#file.writeFile(Buffer.concat(this.#buffered.splice(0)));
    this.#written = this.byteLength;
  }

  async read(): Promise<Uint8Array> {
    if (this.#holders === 0) throw new Error("The upload was released before it was read.");
    const bytes = Buffer.allocUnsafeSlow(this.byteLength);
    bytes.set(Buffer.concat(this.#buffered), this.#written);
    const read = await this.#file?.read(bytes, 0, this.#written, 0);
    if (read && read.bytesRead !== this.#written) throw new Error("The upload could not be read back.");
    return bytes;
  }

  hold(): void {
    this.#holders++;
  }

  async release(): Promise<void> {
    if (--this.#holders === 0) await this.#file?.close();
  }
}
