import { unzipSync } from "fflate";

/** Uploads a file, and gives the preview. */
export const preview = (visitor, content) => visitor.post("/import", { file: new Blob([content]) });

export const idOn = (page) => /name="id" value="(\d+)"/.exec(page.html)?.[1];

/** Uploads a file, presses Import, and waits for the end. */
export async function bringIn(app, visitor, content, answers = {}) {
  const shown = await preview(visitor, content);
  if (shown.status !== 200) throw new Error(shown.text);
  const id = idOn(shown);
  const page = await visitor.post("/import", { intent: "import", id, ...answers });
  await app.settled();
  return { id, shown, page };
}

export async function undo(app, visitor, id) {
  await visitor.post("/import", { intent: "undo", id });
  await app.settled();
}

export const deleteMessage = (visitor, { id }) =>
  visitor.post(`/chatbot/messages/${id}`, { intent: "delete" });

export const exportOf = async (visitor) =>
  new Uint8Array(await (await visitor.fetch("/export")).arrayBuffer());

export const dataIn = (zip) => JSON.parse(Buffer.from(unzipSync(zip)["data.json"]).toString());

/** A dated transcript, a minute apart, in which the two take turns. */
export function transcriptOf(count, start = "2024-01-01", say = (n) => `Line ${n} of ${start}`) {
  return Array.from({ length: count }, (_, n) => {
    const at = new Date(Date.parse(start) + n * 60_000).toISOString();
    return `[${at}] ${n % 2 ? "Theo" : "Me"}: ${say(n)}`;
  }).join("\n");
}

export const jsonl = (...lines) => lines.map((line) => JSON.stringify(line)).join("\n");
