import type { ChatPrompt, ChatRequest } from "~/services/chat/chat-model";
import { ProviderError } from "~/services/provider-error";
import type { Couple } from "../companions/couple";
import { dateInWords } from "../companions/story-dates";
import type { Context } from "../context";
import { placeOf } from "../memory/for-reply";
import { stemSet } from "../memory/words";
import { dayLabel } from "../messages/local-time";
import { quoted } from "../messages/quotes";
import { excerpt } from "../text";
import { answering, type Finding, lookUp, type Source } from "./look-up";
import { nicknameOf } from "./persona";
import type { Prompt } from "./prompt";
import { GAP_BETWEEN_SITTINGS } from "./recent-history";
import { fromMemoryOnly, notKnown } from "./recollection";

/** An excerpt can miss the answer, but each whole message costs a second of reading. */
const LOOKED_UP = { turns: 8, whole: 3, ofHisLife: 3 };
const LONGEST_SOURCE = 600;
const ANSWER_TOKENS = 70;

/** What a small model looks through, the likeliest first. */
function sourcesOf(
  { clock }: Context,
  { user, companion }: Couple,
  { memories, history, said, news }: Prompt,
): Source[] {
  const day = (at: Date) => dayLabel(at, user.timeZone);
  const turns = memories.turns.slice(0, LOOKED_UP.turns);
  // A follow-up such as "and her husband?" leans on what was just said.
  const justSaid = history
    .filter(({ sender, createdAt }) => sender === "user" && +clock.now() - +createdAt < GAP_BETWEEN_SITTINGS)
    .slice(-1)
    .filter((message) => !turns.some(({ id }) => id === message.id));
  const asked = stemSet(said);
  const sharesAWord = ({ text }: Source) => [...stemSet(text)].some((stem) => asked.has(stem));
  const { howWeMet, weddingDate, birthday, world, biography } = companion;
  const ours = [
    howWeMet && `How we met: ${howWeMet}`,
    weddingDate && `We got married on ${dateInWords(weddingDate)}. That is our wedding anniversary.`,
    birthday && `My birthday is on ${dateInWords(birthday)}.`,
  ].flatMap((text) => (text ? { own: true, text } : []));
  const his = [biography, world, news.today?.news, ...news.earlier.map((day) => day.news)].flatMap((text) =>
    text ? { own: false, text } : [],
  );
  return [
    ...ours.filter(sharesAWord),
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
    ...his.filter(sharesAWord).slice(0, LOOKED_UP.ofHisLife),
  ].map((source) => ({ ...source, text: excerpt(source.text, LONGEST_SOURCE) }));
}

/** A prompt, which a `share` under one shrinks after the model found it too long. */
export type Request = (share?: number) => ChatPrompt & Pick<ChatRequest, "maxTokens" | "aside">;

/** For a question about the past: how he is asked, and how he is asked again if he makes something up. */
export async function requestsFor(
  ctx: Context,
  couple: Couple,
  prompt: Prompt,
  signal: AbortSignal,
): Promise<[Request, Request]> {
  const { chat } = ctx.services;
  const { name } = couple.companion;
  const { lines, said } = prompt;
  const { asked, surely } = prompt.memories;
  const inChat =
    (lines: string[], instruction?: string): Request =>
    (share) =>
      prompt.request({ lines, instruction }, share);
  // Of his own life he may say something new.
  const open = inChat([...lines, ...(surely && asked !== "his" ? [fromMemoryOnly(name)] : [])]);
  if (!chat.small) return [open, inChat(lines, notKnown(name))];

  const aside =
    (finding?: Finding): Request =>
    () => ({ ...answering(nicknameOf(couple), said, finding), maxTokens: ANSWER_TOKENS, aside: true });
  try {
    const finding = await lookUp(chat, said, sourcesOf(ctx, couple, prompt), signal);
    return [finding || (surely && asked === "mine") ? aside(finding) : open, aside()];
  } catch (error) {
    if (error instanceof ProviderError && error.reason === "overflow")
      return [open, inChat(lines, notKnown(name))];
    throw error;
  }
}
