import type { Context } from "~/domain/context";
import { isDiskFull, storageFull } from "~/domain/health";
import { BODY_LIMITS } from "~/domain/limits";
import { openScratchFile } from "~/domain/operations/backups/scratch";
import { Refusal } from "~/domain/refusal";
import { partsOf } from "./multipart";
import type { PostedForm } from "./request-context";
import { Spool } from "./spool";

const OTHER_BYTES = BODY_LIMITS.otherKilobytes * 1024;
const MEGABYTE = 1024 * 1024;
const PHOTO_OR_RECORDING = { megabytes: BODY_LIMITS.uploadMegabytes, of: "A photo or recording" };
const OTHER_LIMIT = `That is too much to send at once: the limit is ${BODY_LIMITS.otherKilobytes} kB.`;
const NOT_RECEIVED = "We could not take that file. Please try again.";
/** So much more is read and dropped: a browser that is cut off while sending shows its own error, not ours. */
const MOST_DRAINED = 180 * MEGABYTE;
const MOST_PARTS = 40;

export type FileLimit = { megabytes: number; of: string };

const overLimit = ({ of, megabytes }: FileLimit) => `${of} can be at most ${megabytes} MB.`;
const tooLarge = (message: string) => new Response(message, { status: 413 });

async function* chunksOf(
  { body }: Request,
  overMessage: string,
  { megabytes }: FileLimit = PHOTO_OR_RECORDING,
) {
  let size = 0;
  // Cancelling would cut the connection before our answer is sent.
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > megabytes * MEGABYTE + MOST_DRAINED) throw tooLarge(overMessage);
    yield chunk;
  }
}

/** The exact bytes, as a webhook's signature needs them. */
export async function readBody(request: Request): Promise<Buffer> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(request, OTHER_LIMIT)) {
    size += chunk.length;
    if (size <= OTHER_BYTES) kept.push(chunk);
  }
  if (size > OTHER_BYTES) throw tooLarge(OTHER_LIMIT);
  return Buffer.concat(kept);
}

// conform reads brackets, dots and underscores in a name as instructions.
const isPlainName = (name = "") => /^[a-z][a-z\d]*$/i.test(name);

function refusalFor({ log }: Context, name: string, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  log.error(isDiskFull(error) ? "disk.full" : "upload.write", error);
  return isDiskFull(error) ? storageFull() : Refusal.of(name, NOT_RECEIVED, "our-fault");
}

/** A file that cannot be taken is still read to its end, so that the text beside it can be handed back. */
async function receive(
  ctx: Context,
  name: string,
  file: AsyncIterable<Uint8Array>,
  limit: FileLimit,
): Promise<Spool | Refusal> {
  const spool = new Spool(() => openScratchFile(ctx.settings));
  let refusal: Refusal | undefined;
  async function keep(chunk: Uint8Array) {
    if (spool.byteLength + chunk.length > limit.megabytes * MEGABYTE)
      throw Refusal.of(name, overLimit(limit), "too-large");
    await spool.write(chunk);
  }
  async function giveUp(error: unknown) {
    refusal = refusalFor(ctx, name, error);
    await spool.release();
  }
  try {
    for await (const chunk of file) if (!refusal) await keep(chunk).catch(giveUp);
  } catch (cutOff) {
    if (!refusal) await spool.release();
    throw cutOff;
  }
  return refusal ?? spool;
}

export async function parseForm(
  ctx: Context,
  request: Request,
  uploads: string[],
  limit: FileLimit = PHOTO_OR_RECORDING,
): Promise<PostedForm> {
  const fields = new FormData();
  const files = new Map<string, Spool | Refusal>();
  const form: PostedForm = {
    fields,
    text: (name) => (fields.get(name) as string | null) ?? undefined,
    file(name) {
      const file = files.get(name);
      if (file instanceof Refusal) throw file;
      return file?.byteLength ? file : undefined;
    },
    async close() {
      for (const file of files.values()) if (file instanceof Spool) await file.release();
    },
  };

  const type = request.headers.get("Content-Type") ?? "";
  if (!type.startsWith("multipart/form-data")) {
    for (const [name, value] of new URLSearchParams((await readBody(request)).toString())) {
      if (isPlainName(name)) fields.set(name, value);
    }
    return form;
  }

  let parts = 0;
  let room = OTHER_BYTES;
  try {
    const body = chunksOf(request, uploads.length > 0 ? overLimit(limit) : OTHER_LIMIT, limit);
    for await (const part of partsOf(body, type, OTHER_BYTES + 1)) {
      const { name } = part;
      if (++parts > MOST_PARTS) throw tooLarge(OTHER_LIMIT);
      if ("text" in part) {
        room -= Buffer.byteLength(part.text);
        if (room >= 0 && isPlainName(name)) fields.set(name, part.text);
      } else if (uploads.includes(name) && !files.has(name)) {
        files.set(name, await receive(ctx, name, part.file, limit));
      } else {
        for await (const chunk of part.file) room -= chunk.length;
      }
    }
    if (room < 0) throw tooLarge(OTHER_LIMIT);
    return form;
  } catch (error) {
    await form.close();
    throw error instanceof Response ? error : new Response("The form arrived incomplete.", { status: 400 });
  }
}
