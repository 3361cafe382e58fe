import { on } from "node:events";
import { pipeline, type Readable } from "node:stream";
import busboy from "busboy";

type Part = { name: string } & ({ text: string } | { file: Readable });

/** The parts of a form, as fast as the caller reads each file. A text is cut off at `textBytes`. */
export async function* partsOf(
  body: AsyncIterable<Uint8Array>,
  contentType: string,
  textBytes: number,
): AsyncGenerator<Part> {
  const parser = busboy({ headers: { "content-type": contentType }, limits: { fieldSize: textBytes } });
  const parts = on(parser, "part", { close: ["close"] });
  parser.on("field", (name, text) => parser.emit("part", { name, text }));
  // A file that nobody is reading yet would throw its error at the process. The parser reports it as well.
  parser.on("file", (name, file) => parser.emit("part", { name, file: file.on("error", () => {}) }));
  pipeline(body, parser, () => {});
  try {
    for await (const [part] of parts) yield part;
  } finally {
    parser.on("error", () => {}).destroy();
  }
}
