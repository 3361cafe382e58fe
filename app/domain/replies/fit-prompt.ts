import type { ChatTurn } from "~/services/chat/chat-model";

const TOKENS_PER_TURN = 8;
const TOKENS_PER_IMAGE = 1500;

/** Errs high. English runs near four characters a token; other scripts can take a token for each byte. */
export function estimateTokens(text: string): number {
  const foreignBytes = Buffer.byteLength(text.replace(/[ -~\n]+/g, ""));
  return Math.ceil((Buffer.byteLength(text) - foreignBytes) / 3) + foreignBytes;
}

export const turnTokens = ({ text, image }: Omit<ChatTurn, "role">) =>
  estimateTokens(text) + TOKENS_PER_TURN + (image ? TOKENS_PER_IMAGE : 0);

/** Keeps both ends: rules and questions tend to stand there. */
function shorten(text: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text;
  const characters = Array.from(text);
  let keep = characters.length;
  let shortened = text;
  while (estimateTokens(shortened) > tokens && keep > 1) {
    keep = Math.floor(keep * 0.9);
    const half = Math.ceil(keep / 2);
    shortened = `${characters.slice(0, half).join("")}…${characters.slice(-half).join("")}`;
  }
  return shortened;
}

/** Drops the oldest turns, and then shortens what must stay, until the prompt fits the budget. */
export function fitPrompt(system: string, turns: ChatTurn[], budget: number) {
  const fittedSystem = shorten(system, budget * 0.6);
  let room = budget - estimateTokens(fittedSystem) - TOKENS_PER_TURN;
  const kept: ChatTurn[] = [];
  for (const turn of turns.toReversed()) {
    if (turnTokens(turn) > room) {
      if (kept.length === 0) kept.push({ ...turn, text: shorten(turn.text, room - TOKENS_PER_TURN) });
      break;
    }
    kept.unshift(turn);
    room -= turnTokens(turn);
  }
  return { system: fittedSystem, turns: kept };
}
