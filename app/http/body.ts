import { buffer } from "node:stream/consumers";
import { unstable_parseMultipartFormData as parseMultipart } from "@remix-run/node";
import { BODY_LIMITS } from "~/domain/limits";
import { Refusal } from "~/domain/refusal";
import type { PostedForm } from "./request-context";

const OTHER_BYTES = BODY_LIMITS.otherKilobytes * 1024;
const UPLOAD_BYTES = BODY_LIMITS.uploadMegabytes * 1024 * 1024;
const UPLOAD_LIMIT = `A photo or recording can be at most ${BODY_LIMITS.uploadMegabytes} MB.`;
const OTHER_LIMIT = `That is too much to send at once: the limit is ${BODY_LIMITS.otherKilobytes} kB.`;
/** A file over the limit is read this far and dropped, so that the text beside it can be handed back. */
const MOST_DRAINED = 10 * UPLOAD_BYTES;
const MOST_PARTS = 40;

/** Keeps the first `limit` bytes, and counts the rest. */
async function collect(
  chunks: AsyncIterable<Uint8Array> | null,
  limit: number,
  most: number,
  message: string,
) {
  let size = 0;
  async function* kept() {
    for await (const chunk of chunks ?? []) {
      if (size < limit) yield chunk.subarray(0, limit - size);
      size += chunk.length;
      if (size > most) throw new Response(message, { status: 413 });
    }
  }
  return { bytes: await buffer(kept()), whole: size <= limit };
}

/** The exact bytes, as a webhook's signature needs them. */
export async function readBody(request: Request): Promise<Buffer> {
  // Read to the end: a browser that is cut off while sending shows its own error, not ours.
  const { bytes, whole } = await collect(request.body, OTHER_BYTES, MOST_DRAINED, OTHER_LIMIT);
  if (!whole) throw new Response(OTHER_LIMIT, { status: 413 });
  return bytes;
}

export async function parseForm(request: Request, uploads: string[]): Promise<PostedForm> {
  const fields = new FormData();
  const files = new Map<string, { bytes: Uint8Array; whole: boolean }>();
  // conform reads brackets, dots and underscores in a name as instructions.
  const keep = (name: string, value: string) => /^[a-z][a-z\d]*$/i.test(name) && fields.set(name, value);

  if (request.headers.get("Content-Type")?.startsWith("multipart/form-data")) {
    let parts = 0;
    let room = OTHER_BYTES;
    await parseMultipart(request, async ({ name, filename, data }) => {
      if (++parts > MOST_PARTS) throw new Response(OTHER_LIMIT, { status: 413 });
      if (uploads.includes(name)) {
        files.set(name, await collect(data, UPLOAD_BYTES, MOST_DRAINED, UPLOAD_LIMIT));
        return null;
      }
      const { bytes, whole } = await collect(data, room, MOST_DRAINED, OTHER_LIMIT);
      if (!whole) throw new Response(OTHER_LIMIT, { status: 413 });
      room -= bytes.length;
      if (filename === undefined) keep(name, bytes.toString());
      return null;
    }).catch((error) => {
      throw error instanceof Response ? error : new Response("The form arrived incomplete.", { status: 400 });
    });
  } else {
    for (const [name, value] of new URLSearchParams((await readBody(request)).toString())) keep(name, value);
  }

  return {
    fields,
    text: (name) => (fields.get(name) as string | null) ?? undefined,
    file(name) {
      const file = files.get(name);
      if (file?.whole === false) throw Refusal.of(name, UPLOAD_LIMIT, "too-large");
      return file?.bytes.length ? file.bytes : undefined;
    },
  };
}
