// Launch-day loads, each against a fresh server while a bystander loads pages. Linux only, since it reads /proc.
// `CROWD=export,portraits npm run bench -- crowd` runs only the scenarios whose names start so.
import { clearing } from "./crowd/clearing";
import { consolePages } from "./crowd/console";
import { crisisBehindLongMessages } from "./crowd/crisis-behind-long-messages";
import { crisisWithPhoto } from "./crowd/crisis-with-photo";
import { exporting } from "./crowd/exporting";
import { modelRows } from "./crowd/model-rows";
import { portraits } from "./crowd/portraits";
import { sameVoice } from "./crowd/same-voice";
import { stage } from "./crowd/stage";
import { uploads } from "./crowd/uploads";
import { report } from "./support/figures";

const ALL = [
  crisisBehindLongMessages,
  crisisWithPhoto,
  sameVoice,
  portraits,
  ...uploads,
  ...clearing,
  exporting,
  ...modelRows,
  consolePages,
];

const wanted = process.argv.length > 2 ? process.argv.slice(2) : (process.env.CROWD ?? "").split(",");
const unknown = wanted.find((start) => !ALL.some(({ name }) => name.startsWith(start)));
if (unknown) {
  console.error(`There is no scenario "${unknown}". There are: ${ALL.map(({ name }) => name).join(", ")}.`);
  process.exit(1);
}

for (const scenario of ALL.filter(({ name }) => wanted.some((start) => name.startsWith(start)))) {
  console.log(`\n${scenario.name}: ${scenario.title}`);
  const figures = await stage(scenario).catch((error) => [
    { label: "Failed", value: error.message, met: false },
  ]);
  for (const { label, value, met } of figures) report(`  ${label}`, met ? value : `${value}  MISSED`);
  if (figures.some(({ met }) => !met)) process.exitCode = 1;
}
