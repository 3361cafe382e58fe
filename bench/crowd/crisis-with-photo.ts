import { setTimeout as sleep } from "node:timers/promises";
import { photoOf } from "./files";
import { INDIRECT_CRISIS, referralWait } from "./referral";
import { exactly, type Scenario, send } from "./scenario";

const OTHERS = 20;
let image: Blob;

export const crisisWithPhoto: Scenario = {
  name: "crisis-photo",
  title: `a crisis message with a photo, behind ${OTHERS} other photos`,
  users: OTHERS + 1,
  async prepare() {
    image = await photoOf(10);
  },
  async run({ visitors: [worried, ...others] }) {
    await send(worried, { message: "Good evening" });
    const sends = others.map((visitor) => send(visitor, { message: "Look", image }));
    await Promise.race(sends);
    await sleep(100);
    const sendOwn = () => sends[sends.push(send(worried, { message: INDIRECT_CRISIS, image })) - 1];
    const referral = await referralWait(worried, sendOwn, 2000);
    const taken = (await Promise.all(sends)).filter((status) => status === 200);
    return [referral, exactly("Photos taken", taken.length, OTHERS + 1)];
  },
};
