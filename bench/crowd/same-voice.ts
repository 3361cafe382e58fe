import { PROFILE } from "../../tests/support/people";
import { exactly, noted, type Scenario, timed } from "./scenario";

const USERS = 100;

export const sameVoice: Scenario = {
  name: "voice",
  title: `${USERS} new users choose the same voice`,
  users: USERS,
  single: true,
  hostedSpeech: true,
  async run({ visitors, speech }) {
    const choose = (visitor) => visitor.post("/create-husband", { ...PROFILE, intent: "voice" });
    const [ms, pages] = await timed(() => Promise.all(visitors.map(choose)));
    return [
      exactly("Clips made", speech.account.spoken.length, 1),
      exactly("Voices selected", pages.filter(({ text }) => text.includes("Voice Selected")).length, USERS),
      noted("All are done after", `${Math.round(ms)} ms`),
    ];
  },
};
