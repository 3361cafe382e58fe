import type { ChatPrompt, ChatRequest } from "~/services/chat/chat-model";
import { ProviderError } from "~/services/provider-error";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { placeOf } from "../memory/for-reply";
import { stemSet } from "../memory/words";
import { dayLabel } from "../messages/local-time";
import { quoted } from "../messages/quotes";
import type { Message } from "../messages/store/read";
import { excerpt } from "../text";
import { invents } from "./grounding";
import { answering, type Finding, lookUp, type Source } from "./look-up";
import { occasionOf } from "./occasion";
import { LENGTHS, nicknameOf } from "./persona";
import type { Prompt } from "./prompt";
import { GAP_BETWEEN_SITTINGS } from "./recent-history";
import { fromMemoryOnly, notKnown } from "./recollection";
import { streamReply } from "./stream-reply";
import { screen } from "./wording/screen";

// At the usual temperature a small model often strays from a fact that it was given.
const TEMPERATURE = { usual: 0.7, recalling: 0.2 };
/** An excerpt can miss the answer, but each whole message costs a second of reading. */
const LOOKED_UP = { turns: 8, whole: 3 };
const LONGEST_SOURCE = 600;
const ANSWER_TOKENS = 70;

/** What a small model looks through, the likeliest first. */
function sourcesOf(
  { clock }: Context,
  { user, companion }: Couple,
  { memories, history, said }: Prompt,
): Source[] {
  const day = (at: Date) => dayLabel(at, user.timeZone);
  const turns = memories.turns.slice(0, LOOKED_UP.turns);
  // A follow-up such as "and her husband?" leans on what was just said.
  const justSaid = history
    .filter(({ sender, createdAt }) => sender === "user" && +clock.now() - +createdAt < GAP_BETWEEN_SITTINGS)
    .slice(-1)
    .filter((message) => !turns.some(({ id }) => id === message.id));
  const asked = stemSet(said);
  const sharesAWord = [...stemSet(companion.biography)].some((stem) => asked.has(stem));
  return [
    ...memories.notes.map(({ text, toldAt, source }) => ({
      own: source !== "kept-his",
      day: day(toldAt),
      text,
    })),
    ...turns.map((turn, at) => {
      const whole = quoted(turn, placeOf(turn));
      return {
        own: turn.sender === "user",
        day: day(turn.createdAt),
        text: at < LOOKED_UP.whole ? whole : turn.excerpt,
        whole,
      };
    }),
    ...justSaid.map(({ content, createdAt }) => ({ own: true, day: day(createdAt), text: content })),
    ...(user.aboutMe ? [{ own: true, text: user.aboutMe }] : []),
    ...(sharesAWord ? [{ own: false, text: companion.biography }] : []),
  ].map((source) => ({ ...source, text: excerpt(source.text, LONGEST_SOURCE) }));
}

type Written = Pick<Message, "content" | "explicit">;

/** A prompt, which a `share` under one shrinks after the model found it too long. */
type Request = (share?: number) => ChatPrompt & Pick<ChatRequest, "maxTokens" | "aside">;

/** For a question about the past: how he is asked, and how he is asked again if he makes something up. */
async function requestsFor(
  ctx: Context,
  couple: Couple,
  prompt: Prompt,
  signal: AbortSignal,
): Promise<[Request, Request]> {
  const { chat } = ctx.services;
  const { name } = couple.companion;
  const {
    lines,
    said,
    memories: { asked, surely },
  } = prompt;
  const inChat =
    (instruction?: string): Request =>
    (share) =>
      prompt.request({ lines, instruction }, share);
  // Of his own life he may say something new.
  const open = inChat(surely && asked !== "his" ? fromMemoryOnly(name) : undefined);
  if (!chat.small) return [open, inChat(notKnown(name))];

  const aside =
    (finding?: Finding): Request =>
    () => ({ ...answering(nicknameOf(couple), said, finding), maxTokens: ANSWER_TOKENS, aside: true });
  try {
    const finding = await lookUp(chat, said, sourcesOf(ctx, couple, prompt), signal);
    return [finding || (surely && asked === "mine") ? aside(finding) : open, aside()];
  } catch (error) {
    if (error instanceof ProviderError && error.reason === "overflow") return [open, inChat(notKnown(name))];
    throw error;
  }
}

/**
 * Has the model write. Talk streams, but an answer about the user's past is held until it has been checked
 * against his prompt. Undefined when he made something up twice.
 */
export async function composeReply(
  ctx: Context,
  couple: Couple,
  prompt: Prompt,
  { reply, signal, show }: { reply: Message; signal: AbortSignal; show(text: string): void },
): Promise<Written | undefined> {
  const { chat, encoder } = ctx.services;
  const { asked, turns } = prompt.memories;
  const occasion = { ...(await occasionOf(ctx, reply)), mature: prompt.mature };
  const temperature = chat.small && asked ? TEMPERATURE.recalling : TEMPERATURE.usual;
  async function write(request: Request, onText = (_text: string) => {}): Promise<Written> {
    const rules = {
      name: couple.companion.name,
      nickname: nicknameOf(couple),
      screen: screen(encoder, occasion),
      mostSentences: chat.small ? LENGTHS[couple.user.replyLength].sentences : undefined,
    };
    const attempt = (share?: number) =>
      streamReply(chat, { ...request(share), temperature, signal }, rules, onText);
    const content = await attempt().catch((error) => {
      if (error instanceof ProviderError && error.reason === "overflow") return attempt(0.4);
      throw error;
    });
    return { content, explicit: rules.screen.keptExplicit() };
  }

  if (!asked) return write((share) => prompt.request({ lines: prompt.lines }, share), show);
  const requests = await requestsFor(ctx, couple, prompt, signal);
  if (asked === "his") return write(requests[0], show);

  const closest = turns
    .slice(0, 3)
    .map((turn) => turn.excerpt)
    .join("\n");
  for (const request of requests) {
    const written = await write(request);
    const { system, turns, aside } = request();
    // The examples in a prompt of its own are nobody's life.
    const told = (aside ? turns.slice(-1) : [{ text: system }, ...turns]).map(({ text }) => text).join("\n");
    if (!(await invents(encoder, written.content, { told, closest }))) return written;
    ctx.metrics.inventions.inc();
  }
}
