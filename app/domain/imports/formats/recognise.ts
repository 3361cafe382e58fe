// A file's name and stated type are often wrong, so only its first bytes count.
import { buffer } from "node:stream/consumers";
import { formatOf } from "~/services/photos/format";
import type { Stage } from "../stage";
import type { Summary } from "../view";
import { openArchive } from "./archive";
import { readJsonCard, readPngCard } from "./card";
import { readExport } from "./own-export";
import { isTavernLine, readTavernChat } from "./tavern-chat";
import { linesOf, MEGABYTE, type Source, sourceOf, textOf, unreadable } from "./text";
import { readTranscript } from "./transcript";

const LARGEST_ARCHIVED_CARD = 8 * MEGABYTE;

async function readArchive(source: Source, stage: Stage): Promise<Summary["format"]> {
  const archive = await openArchive(source);
  const [data, card] = [archive.get("data.json"), archive.get("card.json")];
  if (data) return readExport(data.chunks(), archive, stage).then(() => "export");
  if (!card || card.size > LARGEST_ARCHIVED_CARD) {
    throw unreadable(
      "That ZIP is not one of our exports: it has no data.json. If it holds a chat, please unpack it and choose the chat’s own file.",
    );
  }
  stage.summary.unused.push("Its pictures: he gets a portrait of his own");
  return readJsonCard(sourceOf(await buffer(card.chunks())), stage.summary).then(() => "card");
}

async function firstLine(source: Source): Promise<string> {
  for await (const [line] of linesOf(source)) if (line.trim()) return line.trim();
  throw unreadable("That file is empty.");
}

/** Reads the file onto the stage, and says what it was. */
export async function readFile(source: Source, stage: Stage): Promise<Summary["format"]> {
  const magic = await source.read(0, 32);
  const picture = formatOf(magic);
  if (picture === "png") return readPngCard(source, stage.summary).then(() => "card");
  if (picture)
    throw unreadable("That is a picture with no card that we can read. A card must be a PNG or a JSON file.");
  if (Buffer.from(magic).toString("latin1").startsWith("PK\x03\x04")) return readArchive(source, stage);

  const start: string = (await textOf(source).next()).value;
  if (start.includes("\0") || start.startsWith("%PDF")) {
    throw unreadable("That file is not a character card, a chat in plain text or one of our exports.");
  }
  if (/^\s*\{\s*"exportedAt"/.test(start))
    return readExport(textOf(source), new Map(), stage).then(() => "export");
  if (/^\s*(```|\/\/|#).*\s+\{\s*"/.test(start)) {
    throw unreadable(
      "That JSON has a code fence or a comment around it. Please remove what is outside the braces.",
    );
  }
  if (!/^\s*(\{\s*["}]|\[\s*\{)/.test(start)) {
    await firstLine(source);
    return readTranscript(source, stage).then(() => "transcript");
  }
  if (isTavernLine(await firstLine(source))) return readTavernChat(source, stage).then(() => "tavern");
  return readJsonCard(source, stage.summary).then(() => "card");
}
