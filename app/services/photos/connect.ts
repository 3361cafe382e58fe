import { MINUTE } from "~/platform/clock";
import { Turnstile } from "~/platform/turnstile";
import type { PhotoMethods } from "../embedded/children/photos";
import { ModelProcess } from "../embedded/model-process";
import { bytesOf } from "../file-source";
import type { Photos } from "./photos";

const ONE_PIXEL = Buffer.from("R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs=", "base64");

/** Someone in the middle of a conversation goes first. */
const RANK = { photo: 0, generated: 1, portrait: 2 };

/** The HEIC decoder never gives memory back, so the child ends after a quiet spell. */
export function connectPhotos(idleMs = MINUTE): Photos {
  const start = () => new ModelProcess<PhotoMethods>("photos");
  let child = start();
  // One picture at a time, since a large one takes hundreds of megabytes while it is decoded.
  const turns = new Turnstile(1);
  let closed = false;
  let idle: NodeJS.Timeout | undefined;

  function rest() {
    child.close();
    child = start();
  }

  async function run<Result>(rank: number, work: () => Promise<Result>): Promise<Result> {
    clearTimeout(idle);
    try {
      return await turns.pass(work, rank);
    } finally {
      clearTimeout(idle);
      if (turns.empty && !closed) idle = setTimeout(rest, idleMs).unref();
    }
  }

  return {
    prepare: (file) => run(RANK.photo, async () => child.call("prepare", await bytesOf(file))),
    finishGenerated: (bytes) => run(RANK.generated, () => child.call("finishGenerated", bytes)),
    illustrate: (looks, seed) => run(RANK.portrait, () => child.call("illustrate", { looks, seed })),
    forModel: (bytes) => run(RANK.photo, () => child.call("forModel", bytes)),
    check: () =>
      run(RANK.photo, () => child.call("prepare", ONE_PIXEL)).then(
        () => [],
        (error: Error) => [
          `Pictures cannot be processed (${error.message}). Reinstall Dearly on this machine.`,
        ],
      ),
    close() {
      closed = true;
      clearTimeout(idle);
      child.close();
    },
  };
}
