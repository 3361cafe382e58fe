import type { SessionCheck } from "~/domain/accounts/sessions";
import type { Context } from "~/domain/context";
import type { Upload } from "~/domain/upload";

declare module "@remix-run/node" {
  /** What the server hands to every loader and action. */
  interface AppLoadContext {
    ctx: Context;
    requestId: string;
    nonce: string;
    /** The visitor's network address. */
    address: string;
    /** Fires when the connection ends. `request.signal` does not, and a stream that relied on it would leak. */
    closed: AbortSignal;
    /** Resolves when the connection can take more. Rejects if it ends first. */
    drained(): Promise<void>;
    setCookie(header: string): void;
    /** Kept here because one request runs several loaders. */
    session?: Promise<SessionCheck | undefined>;
    form?: Promise<PostedForm>;
    failure?: unknown;
  }
}

export interface PostedForm {
  /** The text fields. */
  fields: FormData;
  text(name: string): string | undefined;
  /** Refuses a file that was over the limit. */
  file(name: string): Upload | undefined;
  /** Lets go of the files. */
  close(): Promise<void>;
}
