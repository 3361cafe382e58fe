import type { Queries } from "~/platform/database/database";
import { readMessages } from "../../messages/store/read";
import { changeMessages } from "../../messages/store/write";
import { scrubSoon } from "../../scrub";
import type { Conversation, MemoryContext } from "../conversation";
import { TRAITS } from "../recall/entry";
import { scanTurns } from "../recall/recall";
import type { ScannedTurn } from "../recall/scan";
import { hashOf, stemSet } from "../words";
import { type Fact, FactSheet } from "./fact-sheet";
import { requireFact, upToDate } from "./find";

const NAME = /(?<=[\p{L},] )\p{Lu}[\p{L}\p{M}]+|(?<=\b(?:called|named|name is) )\p{L}+/gu;
const NOT_NAMES = `monday tuesday wednesday thursday friday saturday sunday january february march april may june
  july august september october november december`;
const IDS_A_QUERY = 500;
const RARE_WORD_TURNS = 10;

/**
 * Forgets a fact and its earlier versions. Their messages stay in the chat, but leave recall and the
 * prompt's history, with his replies to them and whatever repeats the fact.
 */
export async function forgetFact(ctx: MemoryContext, companionId: string, id: number): Promise<void> {
  const conversation = await upToDate(ctx, companionId);
  const sheet = await FactSheet.read(ctx.db, conversation);
  const fact = requireFact(sheet, id);
  const versions = sheet.threadOf(fact);
  const repeats = await ctx.recalls.pass(() => repeatsOf(ctx.db, conversation, versions));

  await ctx.db.$transaction(async (tx) => {
    const sources = versions.flatMap(({ messageId }) => messageId ?? []);
    await forgetMessages(tx, companionId, [
      ...new Set([...sources, ...(await repliesTo(tx, companionId, sources)), ...repeats]),
    ]);
    // A message that was kept whole still says what was drawn from it.
    const restating = sheet.all.filter((other) => versions.some((version) => restates(other, version)));
    const threads = [fact, ...restating].map(({ thread }) => thread);
    await tx.fact.deleteMany({ where: { companionId, thread: { in: threads } } });
    await scrubSoon(tx);
  });
}

function restates(other: Fact, version: Fact): boolean {
  if (other.messageId === null || other.messageId !== version.messageId) return false;
  const stems = stemSet(other.text);
  return stems.size > 0 && [...stemSet(version.text)].every((stem) => stems.has(stem));
}

/** They stay in the chat, and leave recall and the prompt's history. */
export async function forgetMessages(tx: Queries, companionId: string, ids: number[]): Promise<void> {
  await changeMessages(tx, companionId, ids, { forgotten: true });
  for (let start = 0; start < ids.length; start += IDS_A_QUERY) {
    const some = { in: ids.slice(start, start + IDS_A_QUERY) };
    await tx.memoryTurn.deleteMany({ where: { messageId: some } });
  }
}

export async function repliesTo(tx: Queries, companionId: string, messageIds: number[]): Promise<number[]> {
  const replies: number[] = [];
  for (const id of messageIds) {
    const following = await readMessages(tx, companionId, { after: id - 1, sender: "couple", limit: 20 });
    if (following[0]?.sender !== "user") continue;
    // The next of his messages may be one that he was already writing.
    const reply = following.find(({ sender, answersId }) => sender === "husband" && (answersId ?? id) >= id);
    if (reply) replies.push(reply.id);
  }
  return replies;
}

/** Messages that hold all of a fact's words, and his later ones that use a name from it. */
async function repeatsOf(
  db: Queries,
  { companionId, names }: Conversation,
  versions: Fact[],
): Promise<number[]> {
  const index = await db.memoryIndex.findUnique({ where: { companionId } });
  if (!index) return [];
  const common = stemSet(`${NOT_NAMES} ${names.user} ${names.husband}`);
  const wordings = versions.map(({ text, messageId }) => ({
    stems: [...stemSet(text)],
    named: [...stemSet((text.match(NAME) ?? []).join(" "))].filter((stem) => !common.has(stem)),
    since: messageId ?? 0,
  }));
  const stems = [...new Set(wordings.flatMap((wording) => wording.stems))];
  const turns = await scanTurns(db, index.id, stems.map(hashOf));
  const holds = (turn: ScannedTurn, stem: string) => Boolean(turn.counts?.[stems.indexOf(stem)]);
  return wordings
    .flatMap((wording) => {
      const whole = turns.filter((turn) => turn.counts && wording.stems.every((stem) => holds(turn, stem)));
      // Forgetting a kept "I love you" must not take every message that says "love".
      const telling =
        wording.stems.length > 1 || (wording.stems.length === 1 && whole.length <= RARE_WORD_TURNS);
      const echoes = turns.filter(
        (turn) =>
          turn.traits & TRAITS.husband &&
          turn.id > wording.since &&
          wording.named.some((stem) => holds(turn, stem)),
      );
      return telling ? [...whole, ...echoes] : echoes;
    })
    .map(({ id }) => id);
}
