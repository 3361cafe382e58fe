import sharp from "sharp";
import { drawPortrait } from "../../images/illustration/draw";
import type { Looks } from "../../images/looks";
import { decode, unusable } from "../../photos/decode";
import { encodeForModel, encodeGenerated, encodeUpload } from "../../photos/encode";
import { ProviderError } from "../../provider-error";
import { serveParent } from "../serve-parent";

// Nobody's photo should linger in a cache, and the chat model needs the other cores.
sharp.cache(false);
sharp.concurrency(1);

/** What a decoder throws means that the file is broken. */
function orDamaged<Input, Result>(work: (input: Input) => Promise<Result>) {
  return (input: Input): Promise<Result> =>
    work(input).catch((error) => {
      throw error instanceof ProviderError ? error : unusable("damaged");
    });
}

const methods = {
  prepare: orDamaged(async (bytes: Uint8Array) => encodeUpload(await decode(bytes))),
  finishGenerated: orDamaged(async (bytes: Uint8Array) => encodeGenerated((await decode(bytes)).still)),
  illustrate: orDamaged(async ({ looks, seed }: { looks: Looks; seed: number }) =>
    encodeGenerated(sharp(Buffer.from(drawPortrait(looks, seed)))),
  ),
  forModel: orDamaged(async (bytes: Uint8Array) => encodeForModel((await decode(bytes)).still)),
};

export type PhotoMethods = typeof methods;
serveParent(methods);
