import type { Message } from "~/platform/database/generated/client";
import type { ChatTurn } from "~/services/chat/chat-model";
import type { Couple } from "../companions/couple";
import { readMedia } from "../companions/media";
import type { Context } from "../context";
import { memoriesForReply } from "../memory/for-reply";
import { asksOwnFact } from "../memory/recall/query";
import { withoutActions } from "../messages/formatting/actions";
import { matureStateOf } from "../safety/mature";
import { fitPrompt } from "./fit-prompt";
import { lastTurn } from "./last-turn";
import { LENGTHS, personaPrompt } from "./persona";
import { asTurn, type PastMessage, recentHistory, touchesOn } from "./recent-history";

const MOST_TOKENS = 1000;
const TOKENS_PER_SENTENCE = 45;
// At the usual temperature a small model often strays from a fact that it was given.
const TEMPERATURE = { usual: 0.7, lookUp: 0.2 };
const NOTE_SHARE = 0.25;
const CHECK_IN_QUERY = "my plans for today, tomorrow or this week";

async function allowsMature(ctx: Context, { user }: Couple): Promise<boolean> {
  return user.nsfwEnabled && (await matureStateOf(ctx, user)).is === "on";
}

function tokenShares({ services: { chat } }: Context, { user }: Couple) {
  const wanted = chat.small ? LENGTHS[user.replyLength].sentences * TOKENS_PER_SENTENCE : MOST_TOKENS;
  const maxTokens = Math.min(wanted, Math.floor(chat.contextTokens / 4));
  return { maxTokens, budget: chat.contextTokens - maxTokens };
}

/** The newest messages that fit, with a share of the budget left for the note of facts and recall. */
function whatFits(system: string, history: PastMessage[], said: string, budget: number): PastMessage[] {
  const { turns } = fitPrompt(
    system,
    [...history.map(asTurn), { role: "user", text: said }],
    budget * (1 - NOTE_SHARE),
  );
  return history.slice(history.length - (turns.length - 1));
}

/** A small model that sees its own *actions* opens every later message with the same one. */
function turnsOf({ services }: Context, history: PastMessage[]): ChatTurn[] {
  return history.map(asTurn).map((turn) => {
    if (!services.chat.small || turn.role === "user") return turn;
    return { ...turn, text: withoutActions(turn.text) || turn.text };
  });
}

async function visiblePhoto(
  ctx: Context,
  { user }: Couple,
  messages: PastMessage[],
): Promise<ChatTurn["image"]> {
  const photoId = messages.findLast((message) => message.photoId)?.photoId;
  const file = photoId && ctx.services.chat.seesImages && (await readMedia(ctx, user.id, photoId));
  return file ? { bytes: await ctx.services.photos.forModel(file.bytes), type: "image/jpeg" } : undefined;
}

/** Undefined when the messages that the reply answers have been deleted or forgotten. */
export async function promptFor(ctx: Context, couple: Couple, reply: Message, signal: AbortSignal) {
  const { user, companion } = couple;
  const checkIn = reply.kind === "checkIn";
  const mature = reply.channel !== "sms" && !checkIn && (await allowsMature(ctx, couple));
  const everything = await recentHistory(ctx.db, companion, reply);
  const firstUnanswered = everything.findLastIndex((message) => checkIn || message.sender === "husband") + 1;
  const allowed = (message: PastMessage) => mature || !message.explicit || message.id === reply.answersId;
  const unanswered = everything.slice(firstUnanswered).filter(allowed);
  if (unanswered.length === 0 && !checkIn) return undefined;

  const system = personaPrompt(couple, mature);
  const { maxTokens, budget } = tokenShares(ctx, couple);
  const said = unanswered.map((message) => asTurn(message).text).join("\n");
  // Fitted before recall, so that what has no room here can still be recalled.
  const history = whatFits(system, everything.slice(0, firstUnanswered).filter(allowed), said, budget);

  const query = checkIn ? CHECK_IN_QUERY : unanswered.map((message) => message.content).join("\n");
  const [memories, image, pictures] = await Promise.all([
    memoriesForReply(ctx, {
      companionId: companion.id,
      query,
      beforeId: checkIn ? reply.id : (history[0] ?? unanswered[0] ?? reply).id,
      small: ctx.services.chat.small,
      clean: !mature,
      signal,
    }),
    visiblePhoto(ctx, couple, unanswered),
    ctx.services.images &&
      ctx.db.album.count({
        where: { companionId: companion.id, key: { in: unanswered.map(({ id }) => `message:${id}`) } },
      }),
  ]);
  const inCrisis = unanswered.some((message) => message.referred);
  const nothingRecalled = memories.nothingRecalled && !touchesOn(history, said);
  const anyMemory = !memories.nothingRecalled && memories.turns.length + memories.facts.length > 0;
  const lookUp = ctx.services.chat.small && anyMemory && !inCrisis && asksOwnFact(query);
  const temperature = lookUp ? TEMPERATURE.lookUp : TEMPERATURE.usual;
  const text = lastTurn(
    {
      name: companion.name,
      small: ctx.services.chat.small,
      now: ctx.clock.now(),
      timeZone: user.timeZone,
      lastSpokeAt: everything[firstUnanswered - 1]?.createdAt,
      reply,
      memories: { ...memories, nothingRecalled },
      lookUp,
      unseenPhoto: !image && unanswered.some((message) => message.photoId),
      pictureComing: Boolean(pictures),
      pictureWanted: unanswered.some((message) => message.wantsPicture),
      inCrisis,
    },
    said,
  );

  const turns: ChatTurn[] = [...turnsOf(ctx, history), { role: "user", text, image }];
  return {
    mature,
    historyFromId: everything[0]?.id ?? 0,
    /** A `share` under one shrinks the prompt, after the model found it too long. */
    request: (share = 1) => ({ ...fitPrompt(system, turns, budget * share), maxTokens, temperature }),
  };
}

/** Lets the embedded model read the start of the next prompt while the user is still typing. */
export async function warmPrompt(ctx: Context, couple: Couple): Promise<void> {
  if (!ctx.services.chat.warm) return;
  const mature = await allowsMature(ctx, couple);
  const system = personaPrompt(couple, mature);
  const history = (await recentHistory(ctx.db, couple.companion)).filter(
    (message) => mature || !message.explicit,
  );
  const { budget } = tokenShares(ctx, couple);
  ctx.services.chat.warm(fitPrompt(system, turnsOf(ctx, whatFits(system, history, "", budget)), budget));
}
