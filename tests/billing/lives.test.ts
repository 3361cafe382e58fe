import { expect, test } from "vitest";
import { checkLives } from "./lives";

// tests/release plays a thousand more.
test("after reconciling, access equals what was paid for", async () => {
  const seen = await checkLives(50, 5);
  for (const what of ["charges taken back", "renewals", "ends of access"])
    expect(seen[what], what).toBeGreaterThan(0);
}, 300_000);
