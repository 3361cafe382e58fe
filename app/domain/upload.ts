import type { WaitingFile } from "~/services/file-source";

/** A file that came with a form. It is gone once the form has been answered. */
export interface Upload extends WaitingFile {
  /** All of it, or the bytes between two places. */
  read(start?: number, end?: number): Promise<Uint8Array>;
  /** Tells a resend from another file. */
  digest: string;
  /** Keeps it past the answer, until a matching `release`. */
  hold(): void;
  release(): Promise<void>;
}
