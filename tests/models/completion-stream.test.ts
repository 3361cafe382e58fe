import fc from "fast-check";
import { expect, test } from "vitest";
import { readCompletion } from "~/services/chat/completion-stream";
import { ProviderError } from "~/services/provider-error";

const event = (data: unknown) => `data: ${JSON.stringify(data)}\n\n`;
const delta = (content: unknown, finish_reason: string | null = null) =>
  event({ choices: [{ index: 0, delta: { content }, finish_reason }] });

async function read(wire: string, cuts: readonly number[] = []) {
  const bytes = new TextEncoder().encode(wire);
  const points = [0, ...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b)];
  const body = new ReadableStream<Uint8Array<ArrayBuffer>>({
    start(controller) {
      for (const [index, from] of points.entries()) controller.enqueue(bytes.slice(from, points[index + 1]));
      controller.close();
    },
  });
  let written = "";
  for await (const { text } of readCompletion("test", body)) written += text;
  return written;
}

test("any split of the bytes gives the same text", async () => {
  const words = fc.array(
    fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("👩‍❤️‍👨", "\n\n", "data: [DONE]")),
  );
  const cuts = fc.oneof(fc.array(fc.nat(), { maxLength: 60 }), fc.constant([...Array(1500).keys()]));
  await fc.assert(
    fc.asyncProperty(words, cuts, fc.constantFrom("\n", "\r\n"), async (pieces, at, lineEnd) => {
      const wire = `${pieces.map((piece) => `: ping\n\n${delta(piece)}`).join("")}data: [DONE]\n\n`;
      expect(await read(wire.replaceAll("\n", lineEnd), at)).toBe(pieces.join(""));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a mangled stream gives text or a provider's error, and nothing else", async () => {
  const anything = fc.jsonValue({ maxDepth: 3 });
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    anything.map(event),
    anything.map((content) => delta(content)),
    anything.map((part) => delta([part])),
    anything.map((choice) => event({ choices: [choice] })),
    anything.map((error) => event({ error })),
    fc.constantFrom(delta("word"), "data: [DONE]\n\n"),
  );
  const check = async (pieces) => {
    const outcome = await read(`: open\n\n${pieces.join("")}`).catch((error) => error);
    expect(outcome).toSatisfy((value) => typeof value === "string" || value instanceof ProviderError);
  };
  await fc.assert(fc.asyncProperty(fc.array(piece, { maxLength: 3 }), check), { seed: 10, numRuns: 500 });
});

test("keeps only the words from lists of parts, reasoning and usage", async () => {
  const wire = [
    delta(null),
    event({ choices: [{ delta: { reasoning_content: "hmm" } }] }),
    delta([
      { type: "thinking", thinking: [{ type: "text", text: "hmm" }] },
      { type: "text", text: "Hello" },
    ]),
    event({ choices: [], usage: { total_tokens: 3 } }),
    delta(" you", "length"),
  ];
  expect(await read(wire.join(""))).toBe("Hello you");
});

test.each([
  ["stops without finishing", "", "unavailable"],
  ["stops inside an event", 'data: {"choi', "unavailable"],
  ["finishes with an error", `${delta("", "error")}data: [DONE]\n\n`, "unavailable"],
  ["is filtered", delta("", "content_filter"), "refused"],
  ["reports an error", event({ error: { message: "out of memory" } }), "unavailable"],
  [
    "runs out of context",
    event({ error: { code: 500, message: "Context size has been exceeded." } }),
    "overflow",
  ],
  ["turns to nonsense", "data: <html>\n\n", "invalid"],
])("a stream that %s is a failure", async (_, ending, reason) => {
  await expect(read(delta("Half a") + ending)).rejects.toMatchObject({ reason });
});
