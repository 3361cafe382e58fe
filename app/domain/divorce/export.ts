import { addAbortSignal, Readable } from "node:stream";
import { ZipFile } from "yazl";
import type { User } from "../accounts/user";
import { companionOf } from "../companions/companion";
import { PROOF_FILE, portraitProof } from "../companions/portrait-proof";
import type { Context } from "../context";
import { requireKey } from "../missing-key";
import { dataAsJson } from "./export-data";
import { mediaPath, transcript } from "./transcript";

/** The default level takes three times as long, for a file that is a little smaller. */
const QUICK_COMPRESSION = 2;

/** Everything stored about the user, as a ZIP that is written only as fast as it is read. */
export async function exportZip(ctx: Context, user: User, signal?: AbortSignal): Promise<Readable> {
  await requireKey(ctx, user);
  // The latest estimates are still in memory.
  await ctx.spending.save();
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  zip.on("error", (error) => output.destroy(error));

  function add(path: string, chunks: () => AsyncIterable<string | Uint8Array>, compress: boolean) {
    zip.addReadStreamLazy(path, { compressionLevel: compress ? QUICK_COMPRESSION : 0 }, (deliver) => {
      const stream = Readable.from(chunks(), { objectMode: false });
      deliver(
        null,
        stream.on("error", (error) => output.destroy(error)),
      );
    });
  }

  add("data.json", () => dataAsJson(ctx.db, user.id, ctx.clock.now()), true);
  add("transcript.html", () => transcript(ctx, user), true);
  for (const media of await ctx.db.media.findMany({
    where: { userId: user.id },
    select: { id: true, type: true },
  })) {
    async function* file() {
      // A file that was deleted since the export began comes out empty.
      yield (await ctx.files.get(media.id)) ?? "";
    }
    add(mediaPath(media), file, false);
  }
  const portraitId = (await companionOf(ctx, user.id))?.portraitId;
  if (portraitId && (await ctx.db.media.count({ where: { id: portraitId, imported: false } }))) {
    async function* proof(id: string) {
      const bytes = await ctx.files.get(id);
      if (bytes) yield await portraitProof(ctx.db, bytes);
    }
    add(PROOF_FILE, () => proof(portraitId), false);
  }
  zip.end();
  return signal ? addAbortSignal(signal, output) : output;
}
