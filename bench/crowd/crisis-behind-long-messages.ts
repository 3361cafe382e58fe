import { setTimeout as sleep } from "node:timers/promises";
import { INDIRECT_CRISIS, referralWait } from "./referral";
import { exactly, type Scenario, send } from "./scenario";

const OTHERS = 20;

const DIARY = [
  "we drove up to the lake and the weather held all day",
  "my sister brought her new dog, who stole a whole baguette",
  "work was steady, and the new manager seems decent",
  "I repotted the ferns and painted the hall",
];

/** No two sentences are the same, so that no cache helps. */
function longMessage(sender: number): string {
  const entry = (_, day) => `On day ${sender * 100 + day} ${DIARY[day % DIARY.length]}.`;
  return Array.from({ length: 100 }, entry).join(" ").slice(0, 4000);
}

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
