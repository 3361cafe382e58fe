import type { Context } from "../context";
import { tally } from "../tally";

/** A refusal has no transaction of its own to be counted in. The user hears it even if this write fails. */
export function countRefusal({ db, clock, log }: Context, what: "message" | "picture"): Promise<void> {
  return tally(db, `refused.${what}`, clock.now()).catch((error) => log.error("tally.failed", error));
}
