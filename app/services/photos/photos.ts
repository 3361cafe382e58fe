import type { FileSource } from "../file-source";
import type { Looks } from "../images/looks";

export const MAX_MEGAPIXELS = 60;

export interface Rendition {
  bytes: Uint8Array;
  type: "image/jpeg" | "image/webp";
  width: number;
  height: number;
}

export interface Picture extends Rendition {
  /** What lists and bubbles load. */
  small: Rendition;
}

/** The `code` of the ProviderError, with the reason "invalid", that an unusable file gives. */
export type PhotoFault = "format" | "damaged" | "too-large";

export interface Photos {
  /** A user's upload: upright, without metadata, at a size that suits a phone. */
  prepare(file: FileSource): Promise<Picture>;
  /** A picture of him, from a provider, as a JPEG marked as made by AI. */
  finishGenerated(bytes: Uint8Array): Promise<Picture>;
  /** His drawn portrait, marked in the same way. It waits until no other picture does. */
  illustrate(looks: Looks, seed: number): Promise<Picture>;
  /** A JPEG for a vision model. */
  forModel(bytes: Uint8Array): Promise<Uint8Array>;
  check(): Promise<string[]>;
  close(): void;
}
