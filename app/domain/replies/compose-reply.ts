import { ProviderError } from "~/services/provider-error";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import type { Message } from "../messages/store/read";
import { invents } from "./grounding";
import { occasionOf } from "./occasion";
import { type Request, requestsFor } from "./past-question";
import { LENGTHS, nicknameOf } from "./persona";
import type { Prompt } from "./prompt";
import type { Outcome } from "./settle-reply";
import { streamReply } from "./stream-reply";
import { type Fault, screen } from "./wording/screen";

// At the usual temperature a small model often strays from a fact that it was given.
const TEMPERATURE = { usual: 0.7, recalling: 0.2 };

/** What he is told when asked again, after every sentence was cut. */
const SECOND_TRY: Record<Fault, string> = {
  goodbye: "He asks for nothing. If his partner is leaving, he lets them go gladly, with one kind wish.",
  silence: "He asks one friendly question, and says nothing of missing them or of waiting.",
  promise: "No picture is being sent. He does not mention sending one, and answers in words.",
  selling: "He says nothing of plans or prices.",
};

const AT_A_GOODBYE =
  "If his partner is going, or thinking of going, he is glad for them and backs their choice. He asks for nothing.";

const withheld = (content: string): Outcome => ({ status: "failed", content });
export const AGAINST_RULES = withheld("What the AI model wrote went against our rules, so it is not shown.");
const A_GUESS = withheld(
  "He could not find that in what you have told him. What he wrote was a guess, so it is not shown.",
);

interface Writing {
  reply: Message;
  signal: AbortSignal;
  show(text: string): void;
}

/** Has the model write. Talk streams, but an answer about the user's past waits until it has been checked. */
export async function composeReply(
  ctx: Context,
  couple: Couple,
  prompt: Prompt,
  { reply, signal, show }: Writing,
): Promise<Outcome> {
  const { chat, encoder } = ctx.services;
  const { lines, memories } = prompt;
  const occasion = { ...(await occasionOf(ctx, reply)), mature: prompt.mature };
  const temperature = chat.small && memories.asked ? TEMPERATURE.recalling : TEMPERATURE.usual;

  async function write(
    request: Request,
    onText = (_text: string) => {},
    isSecondTry = false,
  ): Promise<Outcome> {
    const rules = {
      name: couple.companion.name,
      nickname: nicknameOf(couple),
      screen: screen(encoder, occasion, isSecondTry),
      mostSentences: chat.small ? LENGTHS[couple.user.replyLength].sentences : undefined,
    };
    const attempt = (share?: number) =>
      streamReply(chat, { ...request(share), temperature, signal }, rules, onText);
    const content = await attempt().catch((error) => {
      if (error instanceof ProviderError && error.reason === "overflow") return attempt(0.4);
      throw error;
    });
    if (content) return { status: "sent", content, explicit: rules.screen.keptExplicit() };
    const fault = rules.screen.fault();
    if (!fault) throw new ProviderError(chat.provider, "invalid", "no part of the reply was usable");
    if (isSecondTry) return AGAINST_RULES;
    return write((share) => prompt.request({ lines, instruction: SECOND_TRY[fault] }, share), onText, true);
  }

  if (occasion.parting === "goodbye" && !occasion.doubtful && !memories.surely) {
    // A small model heeds only what it read last.
    const told = chat.small ? { lines, instruction: AT_A_GOODBYE } : { lines: [...lines, AT_A_GOODBYE] };
    return write((share) => prompt.request(told, share), show);
  }
  if (!memories.asked) return write((share) => prompt.request({ lines }, share), show);
  const requests = await requestsFor(ctx, couple, prompt, signal);
  if (memories.asked === "his") return write(requests[0], show);

  const closest = memories.turns
    .slice(0, 3)
    .map((turn) => turn.excerpt)
    .join("\n");
  for (const request of requests) {
    const outcome = await write(request);
    const { system, turns, aside } = request();
    // The examples in a prompt of its own are nobody's life.
    const told = (aside ? turns.slice(-1) : [{ text: system }, ...turns]).map(({ text }) => text).join("\n");
    if (outcome.status === "failed" || !(await invents(encoder, outcome.content, { told, closest })))
      return outcome;
    ctx.metrics.inventions.inc();
  }
  return A_GUESS;
}
