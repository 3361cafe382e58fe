import { RateLimiterMemory } from "rate-limiter-flexible";
import { RATE_LIMITS } from "./limits";
import { Refusal } from "./refusal";

type Action = keyof typeof RATE_LIMITS;

export interface Rates {
  /** Counts an action, and throws a Refusal when the key has had its share. */
  take(action: Action, key: string, times?: number): Promise<void>;
  forget(action: Action, key: string): Promise<void>;
}

export function createRates(enforced: boolean): Rates {
  const limiters = new Map(
    Object.entries(RATE_LIMITS).map(([action, { most, minutes }]) => [
      action,
      new RateLimiterMemory({ points: most, duration: minutes * 60 }),
    ]),
  );
  return {
    async take(action, key, times = 1) {
      if (!enforced) return;
      await limiters
        .get(action)
        ?.consume(key, times)
        .catch(() => {
          throw new Refusal(RATE_LIMITS[action].message, "too-often");
        });
    },
    async forget(action, key) {
      await limiters.get(action)?.delete(key);
    },
  };
}
