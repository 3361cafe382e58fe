import { setImmediate as breathe } from "node:timers/promises";
import type { Queries } from "~/platform/database/database";
import type { Message } from "~/platform/database/generated/client";
import { characterCount, tooLong } from "../../limits";
import { formatted } from "../../messages/formatting/formatted";
import { timeLabels } from "../../messages/local-time";
import { readMessages } from "../../messages/store/read";
import { Refusal } from "../../refusal";
import { conversationOf, type MemoryContext } from "../conversation";
import { STRENGTH } from "../recall/evidence";
import { questionFrom } from "../recall/question";
import { recall } from "../recall/recall";
import { PAST_THE_END } from "../turn-table";
import { Matcher } from "./matcher";
import { SEARCH_LENGTH, type SearchHit, type SearchResults } from "./view";

const HITS_A_PAGE = 20;
const MESSAGES_A_READ = 1000;
const FEW_HITS = 3;
const MOST_RELATED = 5;

type Found = Pick<Message, "id" | "sender" | "content" | "createdAt">;

/** Searches what the chat shows, so it finds a forgotten message too. */
export async function searchChat(
  ctx: MemoryContext,
  companionId: string,
  search: string,
  before?: number,
): Promise<SearchResults> {
  if (characterCount(search) > SEARCH_LENGTH) throw Refusal.of("q", tooLong("A search", SEARCH_LENGTH));
  const conversation = await conversationOf(ctx.db, companionId);
  if (!conversation || !search) return { hits: [], related: [] };

  const matcher = new Matcher(search);
  const found = await findMatches(ctx.db, companionId, matcher, before ?? PAST_THE_END);
  const recalled =
    before || found.length >= FEW_HITS ? [] : await recall(ctx, conversation, questionFrom(ctx, search));
  const related = recalled.filter(
    ({ id, strength }) => strength >= STRENGTH.related && !found.some((hit) => hit.id === id),
  );

  const labels = timeLabels(conversation.zone === "UTC" ? null : conversation.zone, ctx.clock.now());
  const toHit = ({ id, sender, content, createdAt }: Found): SearchHit => ({
    id,
    sender: sender === "user" ? "user" : "husband",
    when: `${labels.day(createdAt.getTime())}, ${labels.time(createdAt.getTime())}`,
    pieces: matcher.pieces(sender === "user" ? content : formatted(content).text),
  });
  return {
    hits: found.slice(0, HITS_A_PAGE).map(toHit),
    before: found.length > HITS_A_PAGE ? found[HITS_A_PAGE - 1]?.id : undefined,
    related: related.slice(0, MOST_RELATED).map(toHit),
  };
}

/** SQLite's LIKE knows neither accents nor case beyond ASCII, so the text is compared here, a slice at a time. */
async function findMatches(
  db: Queries,
  companionId: string,
  matcher: Matcher,
  start: number,
): Promise<Found[]> {
  const found: Found[] = [];
  for (let before = start; found.length <= HITS_A_PAGE; await breathe()) {
    const rows = await readMessages(db, companionId, {
      before,
      sender: "couple",
      status: "sent",
      newestFirst: true,
      limit: MESSAGES_A_READ,
    });
    found.push(...rows.filter(({ content }) => matcher.matches(content)));
    before = rows.at(-1)?.id ?? 0;
    if (rows.length < MESSAGES_A_READ) break;
  }
  return found;
}
