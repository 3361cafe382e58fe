import { setImmediate as breathe } from "node:timers/promises";

const STRETCH_MS = 5;

/** Gives a function to await in a long loop. Every few milliseconds it lets everyone else have a turn. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < STRETCH_MS) return;
    await breathe();
    since = performance.now();
  };
}
