import { setImmediate as nextLoop } from "node:timers/promises";
import { Turnstile } from "./turnstile";

const door = new Turnstile(1);

/**
 * Resolves in a turn of the event loop that no other caller has, and at once if nobody waits. SQLite answers
 * without yielding, so whatever wakes together would otherwise run to its end before any page is served.
 */
export function ownTurn(urgency: "urgent" | "ordinary" = "ordinary"): Promise<void> {
  return new Promise((begin) => {
    const hold = () => nextLoop(begin());
    void door.pass(hold, urgency === "urgent" ? 0 : 1);
  });
}
