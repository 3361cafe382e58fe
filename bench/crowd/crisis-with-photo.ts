import { setTimeout as sleep } from "node:timers/promises";
import { photoOf } from "./files";
import { type PreparedForm, preparedForm } from "./prepared-form";
import { INDIRECT_CRISIS, referralWait } from "./referral";
import { exactly, type Scenario, send } from "./scenario";

const OTHERS = 20;
let sendPhoto: PreparedForm;
let sendCrisis: PreparedForm;

export const crisisWithPhoto: Scenario = {
  name: "crisis-photo",
  title: `a crisis message with a photo, behind ${OTHERS} other photos`,
  users: OTHERS + 1,
  async prepare() {
    const image = await photoOf(10);
    sendPhoto = await preparedForm({ message: "Look", image });
    sendCrisis = await preparedForm({ message: INDIRECT_CRISIS, image });
  },
  async run({ visitors: [worried, ...others] }) {
    await send(worried, { message: "Good evening" });
    const sends = others.map(sendPhoto);
    await Promise.race(sends);
    await sleep(100);
    const sendOwn = () => sends[sends.push(sendCrisis(worried)) - 1];
    const referral = await referralWait(worried, sendOwn, 2000);
    const taken = (await Promise.all(sends)).filter((status) => status === 200);
    return [referral, exactly("Photos taken", taken.length, OTHERS + 1)];
  },
};
