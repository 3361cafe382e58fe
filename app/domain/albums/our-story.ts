import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import type { FactView } from "../memory/facts/kinds";
import { listFacts } from "../memory/facts/list";
import { anyOf, plainText } from "../safety/plain-text";
import { isSuggestive, subjectProblem } from "../safety/subject-rules";
import { CONDITION, RELATION } from "./vocabulary";

const UNHAPPY_OR_PRIVATE = anyOf(
  "not|never|no longer|cannot|hate\\w*|dislike\\w*|detest\\w*|afraid|scared|sad|cried|crying|lonely|hurt\\w*|lost|broke\\w*|fight|abus\\w+",
  "die|died|dying|dead|death|kill\\w*|suicid\\w*|funeral|grave|passed away|divorce\\w*|fired|debt|court|hearing|accident|crash\\w*",
  `hospital|surgery|operation|scan|appointment|check ?up|dentist|therapy|medic\\w+|sick|ill|pregnan\\w+|allerg\\w+|${CONDITION}`,
  "interview|exam|test|deadline|review|meeting|presentation|password|pin|address|account|salary|[^ ]*\\d{3}[^ ]*",
);
const SOMEONE_ELSE = anyOf(`(?:my|our) (?:\\w+ )?${RELATION}s?`);
const WITH_A_NAME = /\b(?:with|met|and|visit(?:ed|ing)) \p{Lu}\p{Ll}/u;

/** A memory's words go to the picture service, so only glad ones that name nobody are used. */
function makesAScene({ kind, text }: FactView, fullName: string): boolean {
  if (!["event", "taste", "past", "home", "note"].includes(kind)) return false;
  const plain = plainText(text);
  const names = plainText(fullName).split(" ");
  if (
    plain
      .split(" ")
      .some((word) => word.length > 1 && names.some((name) => [name, `${name}s`].includes(word)))
  )
    return false;
  if (UNHAPPY_OR_PRIVATE.test(plain) || SOMEONE_ELSE.test(plain) || WITH_A_NAME.test(text)) return false;
  return !isSuggestive(text) && !subjectProblem(text);
}

/** Their memories that would make a scene, oldest first. New to an album comes first, then what is pinned. */
export async function chooseMemories(ctx: Context, { user, companion }: Couple, most: number) {
  const facts = (await listFacts(ctx, companion.id)).filter((fact) => makesAScene(fact, user.fullName));
  const shown = await ctx.db.albumPicture.findMany({
    where: { album: { companionId: companion.id }, state: "delivered", factId: { not: null } },
    select: { factId: true },
  });
  const rank = (fact: FactView) =>
    (shown.some(({ factId }) => factId === fact.id) ? 0 : 2) + Number(fact.pinned);
  const best = facts.sort((a, b) => rank(b) - rank(a)).slice(0, most);
  return best.map(({ id }) => id).sort((a, b) => a - b);
}
