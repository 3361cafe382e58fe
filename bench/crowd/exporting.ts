import { strFromU8, unzipSync } from "fflate";
import { atMost, exactly, type Scenario, timed } from "./scenario";

const MESSAGES = 50_000;

export const exporting: Scenario = {
  name: "export",
  title: `export ${MESSAGES.toLocaleString("en-US")} messages`,
  users: 1,
  longChat: MESSAGES,
  async run({ visitors: [owner] }) {
    const [ms, zip] = await timed(async () => (await owner.fetch("/export")).arrayBuffer());
    const files = unzipSync(new Uint8Array(zip));
    const stored = JSON.parse(strFromU8(files["data.json"])).Message.length;
    const shown = strFromU8(files["transcript.html"]).split("<article").length - 1;
    return [
      atMost("The whole ZIP arrives after", ms, 5000, "ms"),
      exactly("Messages missing from it", Math.max(0, MESSAGES - Math.min(stored, shown)), 0),
    ];
  },
};
