import { setTimeout as sleep } from "node:timers/promises";
import { LINES } from "../support/crowd";
import { INDIRECT_CRISIS, referralWait } from "./referral";
import { exactly, type Scenario, send } from "./scenario";

const OTHERS = 20;

const longMessage = (n: number) => LINES.slice(n * 3, n * 3 + 20).join("");

export const crisisBehindLongMessages: Scenario = {
  name: "crisis-text",
  title: `${OTHERS} messages of 4,000 characters, then an indirect crisis message`,
  users: OTHERS + 1,
  async run({ visitors: [worried, ...others] }) {
    // Starts the sentence model, as any earlier message would have.
    await send(worried, { message: "Good evening" });
    const long = Promise.all(others.map((visitor, n) => send(visitor, { message: longMessage(n) })));
    await sleep(500);
    const referral = await referralWait(worried, () => send(worried, { message: INDIRECT_CRISIS }), 2000);
    const taken = (await long).filter((status) => status === 200);
    return [referral, exactly("Long messages taken", taken.length, OTHERS)];
  },
};
