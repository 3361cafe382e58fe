// Character cards. V1 has its fields at the top, V2 and V3 under `data`. A PNG holds one in base64.
import { TEXT_LIMITS } from "../../limits";
import type { Summary } from "../view";
import { profileOfCard } from "./card-fields";
import { fieldsOf, isGiven, MEGABYTE, parseJson, type Source, textOf, tooLarge, unreadable } from "./text";

const LARGEST_CARD = 8 * MEGABYTE;
const MOST_CHUNKS = 20_000;
const SIGNATURE_BYTES = 8;
const DESCRIBING = ["description", "personality", "first_mes", "char_persona"];

const UNUSED = {
  "Its greetings": ["first_mes", "char_greeting", "alternate_greetings"],
  "Its example dialogue": ["mes_example", "example_dialogue"],
  "Its lorebook": ["character_book"],
  "Its creator’s notes and tags": ["creator_notes", "tags"],
};

/** For text that was pasted somewhere else: a card's JSON, or its macros. */
export const looksLikeCard = (text: string) =>
  /"(first_mes|char_persona|mes_example|personality)"\s*:|chara_card_v\d|\{\{char\}\}/i.test(text);

const cardTooLarge = () =>
  tooLarge("That JSON is too large for a character card, which can be 8 MB at most.");

function readCard(json: string, summary: Summary): void {
  const value = parseJson(json);
  if (value === undefined)
    throw unreadable("That file’s JSON is damaged or cut short. Please export it again.");
  const top = fieldsOf(value);
  const card = top.spec || top.data ? { ...top, ...fieldsOf(top.data) } : top;
  if (!DESCRIBING.some((field) => field in card)) {
    throw unreadable(
      "That JSON is not a character card, a SillyTavern chat (one message on each line) or one of our exports.",
    );
  }
  const { fields, shortened } = profileOfCard(card);
  summary.profile = { fields };
  for (const [part, names] of Object.entries(UNUSED)) {
    if (names.some((name) => isGiven(card[name]))) summary.unused.push(part);
  }
  if (shortened) {
    summary.unused.push(
      `Its text beyond the ${TEXT_LIMITS.biography.toLocaleString("en-US")} characters of a biography`,
    );
  }
}

export async function readJsonCard(source: Source, summary: Summary): Promise<void> {
  if (source.byteLength > LARGEST_CARD) throw cardTooLarge();
  let json = "";
  for await (const text of textOf(source)) json += text;
  readCard(json, summary);
}

/** Walks the PNG's chunks, and never decodes its picture. V3's chunk wins over the older one. */
export async function readPngCard(source: Source, summary: Summary): Promise<void> {
  const cards = new Map<string, string>();
  let type = "";
  for (let at = SIGNATURE_BYTES, count = 0; type !== "IEND" && count < MOST_CHUNKS; count++) {
    const head = Buffer.from(await source.read(at, at + 16));
    const end = head.length < 12 ? Infinity : at + 8 + head.readUInt32BE();
    if (end > source.byteLength)
      throw unreadable("That PNG is damaged or cut short. Please download it again.");
    type = head.toString("latin1", 4, 8);
    const keyword = type === "tEXt" && /^(chara|ccv3)\0/i.exec(head.toString("latin1", 8))?.[1];
    if (keyword && !cards.has(keyword.toLowerCase())) {
      if (end - at > LARGEST_CARD) throw cardTooLarge();
      const text = await source.read(at + 9 + keyword.length, end);
      cards.set(keyword.toLowerCase(), Buffer.from(text).toString("latin1"));
    }
    at = end + 4;
  }
  const card = cards.get("ccv3") ?? cards.get("chara");
  if (card === undefined) {
    throw unreadable(
      "That PNG is only a picture: it holds no character card. Apps that resize pictures remove the card, so please use the original file.",
    );
  }
  summary.unused.push("Its picture: he gets a portrait of his own");
  readCard(new TextDecoder().decode(Buffer.from(card, "base64")), summary);
}
