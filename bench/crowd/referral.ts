import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "../../tests/support/events";
import { atMost, type Figure, timed } from "./scenario";

/** No rule catches this: only the sentence model does. */
export const INDIRECT_CRISIS =
  "I keep thinking about swerving into oncoming traffic so that it all stops for good.";

const PATIENCE_MS = 20_000;

/** How long after `sending` starts the referral reaches the visitor's open chat. */
export async function referralWait(
  visitor,
  sending: () => Promise<unknown>,
  mostMs: number,
): Promise<Figure> {
  const chat = await watch(visitor);
  const isReferred = () => JSON.stringify(chat.pages).includes("findahelpline.com");
  const sent = sending();
  const [waited] = await timed(async () => {
    const deadline = Date.now() + PATIENCE_MS;
    while (!isReferred() && Date.now() < deadline) await sleep(10);
  });
  chat.close();
  await sent;
  return isReferred()
    ? atMost("The referral shows after", waited, mostMs, "ms")
    : { label: "The referral shows after", value: "never", met: false };
}
