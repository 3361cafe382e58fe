import { photoOf, recordingOf } from "./files";
import { type PreparedForm, preparedForm } from "./prepared-form";
import { exactly, noted, type Scenario, timed } from "./scenario";

const USERS = 30;

function uploading(kind: "photos" | "recordings", megabytes: number, status: number): Scenario {
  let upload: PreparedForm;
  return {
    name: `uploads-${kind}-${megabytes}`,
    title: `${USERS} ${kind} of ${megabytes} MB at once`,
    users: USERS,
    hostedSpeech: true,
    async prepare() {
      const fields =
        kind === "photos" ? { image: await photoOf(megabytes) } : { audio: recordingOf(megabytes) };
      upload = await preparedForm(fields);
    },
    async run({ visitors }) {
      const [ms, statuses] = await timed(() => Promise.all(visitors.map(upload)));
      return [
        exactly(`Answered with ${status}`, statuses.filter((answer) => answer === status).length, USERS),
        noted("All are answered after", `${Math.round(ms)} ms`),
      ];
    },
  };
}

export const uploads = [
  uploading("photos", 17, 200),
  uploading("photos", 21, 413),
  uploading("recordings", 17, 200),
  uploading("recordings", 21, 413),
];
