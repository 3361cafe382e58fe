import type { SessionCheck } from "~/domain/accounts/sessions";
import type { Context } from "~/domain/context";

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
  file(name: string): Uint8Array | undefined;
}
