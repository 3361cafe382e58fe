import { photoOf, recordingOf } from "./files";
import { exactly, noted, type Scenario, send, timed } from "./scenario";

const USERS = 30;

function uploading(kind: "photos" | "recordings", megabytes: number, status: number): Scenario {
  let fields: Record<string, Blob>;
  return {
    name: `uploads-${kind}-${megabytes}`,
    title: `${USERS} ${kind} of ${megabytes} MB at once`,
    users: USERS,
    hostedSpeech: true,
    async prepare() {
      fields = kind === "photos" ? { image: await photoOf(megabytes) } : { audio: recordingOf(megabytes) };
    },
    async run({ visitors }) {
      const [ms, statuses] = await timed(() => Promise.all(visitors.map((visitor) => send(visitor, fields))));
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
