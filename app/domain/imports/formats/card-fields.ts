// From a character card's free text to the fields of the creation form.
import { CHOICES, type ProfileFields } from "../../companions/options";
import { TEXT_LIMITS } from "../../limits";
import { excerpt, oneLine, tidy } from "../../text";
import { stringIn, unreadable } from "./text";

/** Instructions come last, and are biography like the rest: nothing of a card reaches the model as a rule. */
const BIOGRAPHY = ["description", "personality", "scenario", "system_prompt", "post_history_instructions"];
/** What Pygmalion's cards call two of them. */
const OLDER_NAMES: Record<string, string> = { description: "char_persona", scenario: "world_scenario" };
const MOST_READ = 5 * TEXT_LIMITS.biography;
const SPELLINGS: Record<string, string> = { blonde: "blonde?", gray: "gr[ae]y" };

export function withNames(text: string, his: string, users: string): string {
  return text.replace(/\{\{char\}\}|<bot>|<char>/gi, () => his).replace(/\{\{user\}\}|<user>/gi, () => users);
}

/** Without its example dialogue, and with its macros filled in or dropped. */
function prose(text: string, name: string): string {
  const described = text
    .slice(0, MOST_READ)
    .replaceAll("\u00A0", " ")
    .replace(/<start>[\s\S]*?(?=\n\[|$)/gi, "");
  return tidy(
    withNames(described, name, "his partner").replace(
      /\{\{(?:(?:random|pick):+([^,:}]*))?[^{}]*\}\}/gi,
      "$1",
    ),
  );
}

/** The value in "Age: 34", `Age("34")` or `[Theo's age= "34"]`. */
function labelled(text: string, label: string): string | undefined {
  const value = new RegExp(
    `(?:^|[\\n[{;,.|+*-]|['’]s) *(?:${label})[*" ]*[:=(][* ]*([^\\n\\]);|}]+)`,
    "i",
  ).exec(text)?.[1];
  const cleaned = value
    ?.replace(/[.,] +\w+ ?:.*/, "")
    .replace(/["“”[]/g, "")
    .replace(/ *\+ */g, ", ");
  return oneLine(cleaned ?? "").replace(/[.,]$/, "") || undefined;
}

function chosen(text: string, field: keyof typeof CHOICES, label: string, noun?: string): string | undefined {
  const given = labelled(text, label) ?? "";
  const matching = CHOICES[field].values.filter((value) => {
    const word = `\\b${SPELLINGS[value] ?? value}\\b`;
    return (
      new RegExp(word, "i").test(given) ||
      (noun && new RegExp(`${word}(?:,? \\w+){0,2} ${noun}\\b`, "i").test(text))
    );
  });
  return matching.length === 1 ? matching[0] : undefined;
}

/** Cut at the end of a sentence or a line, where there is one near the limit. */
function within(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const start = excerpt(text, limit - 1);
  const end = Math.max(start.lastIndexOf(". "), start.lastIndexOf("\n"));
  return end > limit / 2 ? start.slice(0, end + 1).trim() : start;
}

export function profileOfCard(card: Record<string, unknown>): { fields: ProfileFields; shortened: boolean } {
  const name = oneLine(stringIn(card.name ?? card.char_name).slice(0, MOST_READ));
  const calledBy =
    oneLine(stringIn(card.nickname).slice(0, TEXT_LIMITS.name)) || name.slice(0, TEXT_LIMITS.name);
  const parts = BIOGRAPHY.map((field) =>
    prose(stringIn(card[field] ?? card[OLDER_NAMES[field] ?? field]), calledBy),
  );
  const text = [...new Set(parts)].filter(Boolean).join("\n\n");
  if (!name && !text) throw unreadable("That character card is empty: it has no name and no description.");

  const statedAge = /\d+/.exec(labelled(text, "age") ?? "")?.[0];
  if (Number(statedAge) < 18) {
    throw unreadable(
      `That card gives its character’s age as ${statedAge}. He must be an adult, so it cannot be used.`,
    );
  }
  const fields = {
    name: within(name, TEXT_LIMITS.name),
    biography: within(text, TEXT_LIMITS.biography),
    occupation: within(labelled(text, "occupation|job|profession") ?? "", TEXT_LIMITS.name),
    hobbies: within(
      labelled(text, "hobbies|interests") ?? labelled(text, "likes|loves") ?? "",
      TEXT_LIMITS.hobbies,
    ),
    age: statedAge ?? /\b(1[89]|[2-9]\d)[- ]years?[- ]old\b/i.exec(text)?.[1],
    ethnicity: chosen(text, "ethnicity", "ethnicity|race"),
    eyeColor: chosen(text, "eyeColor", "eyes|eye colou?r", "eyes"),
    hairColor: chosen(text, "hairColor", "hair|hair colou?r", "hair"),
    hairLength: chosen(text, "hairLength", "hair|hair length", "hair"),
    bodyType: chosen(text, "bodyType", "body|body type|build|physique", "(?:build|body|frame|physique)"),
  };
  return {
    fields: Object.fromEntries(Object.entries(fields).filter(([, value]) => value)),
    shortened: text.length > TEXT_LIMITS.biography,
  };
}
