import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { ETHNICITIES, HAIR_LENGTHS } from "~/services/images/looks";
import { sidewaysJpeg } from "../../tests/pictures/samples";
import { PROFILE } from "../../tests/support/people";
import { atMost, exactly, type Scenario, send, timed } from "./scenario";

const USERS = 100;

const profileOf = (n: number) => ({
  ...PROFILE,
  age: String(20 + (n % 60)),
  hairLength: HAIR_LENGTHS[n % HAIR_LENGTHS.length],
  ethnicity: ETHNICITIES[Math.floor(n / HAIR_LENGTHS.length) % ETHNICITIES.length],
});

export const portraits: Scenario = {
  name: "portraits",
  title: `${USERS} portraits at once, and a photo sent among them`,
  users: USERS,
  single: true,
  async run({ crowd, visitors }) {
    const db = new Sqlite(crowd.path, { readonly: true });
    const count = (state) =>
      db.prepare("SELECT count(*) FROM Draft WHERE portraitState = ?").pluck().get(state);
    const ask = (visitor, n) => visitor.post("/create-husband", { ...profileOf(n), intent: "portrait" });
    const drawing = timed(async () => {
      await Promise.all(visitors.map(ask));
      while (count("pending") > 0) await sleep(100);
    });

    const married = await crowd.visitor(USERS);
    await send(married, { message: "Good evening" });
    while (count("illustration") < 5) await sleep(100);
    const image = new Blob([await sidewaysJpeg()]);
    const [photoMs, status] = await timed(() => send(married, { image }));
    const [ms] = await drawing;
    const drawn = count("illustration");
    db.close();
    return [
      exactly("Portraits drawn", drawn, USERS),
      atMost("Each portrait", ms / USERS, 500, "ms"),
      atMost("The photo is stored after", status === 200 ? photoMs : Number.POSITIVE_INFINITY, 1000, "ms"),
    ];
  },
};
