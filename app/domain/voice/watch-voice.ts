import { mayStillWatch } from "../accounts/sessions";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { minutesOf } from "./minutes";
import type { VoiceUpdates } from "./view";

interface Listener {
  sessionId: string;
  /** The written message to listen for. Without it, his answers to voice messages. */
  messageId?: number;
  signal: AbortSignal;
  send<Name extends keyof VoiceUpdates>(name: Name, update: VoiceUpdates[Name]): void;
  /** The session ended, or the chat was locked. */
  onEnd(): void;
}

/** Sends a page his sentences as they are spoken. Returns a function that checks the session and minutes again. */
export function watchVoice(ctx: Context, { user, companion }: Couple, listener: Listener): () => void {
  const { send, messageId, signal } = listener;

  async function look() {
    const allowed = await mayStillWatch(ctx, listener.sessionId);
    if (!allowed) return listener.onEnd();
    send("minutes", (await minutesOf(ctx, user)) ?? { secondsLeft: 0, fairUse: false });
  }
  const lookAgain = () => void look().catch((error) => ctx.log.error("voice.watch", error));

  ctx.voices.listen(companion.id, signal, (event) => {
    if (event.type === "end") lookAgain();
    if (messageId === undefined ? event.answersId === undefined : event.messageId !== messageId) return;
    const { answersId = 0 } = event;
    if (event.type === "sound")
      send("sound", { answersId, mp3: Buffer.from(event.bytes).toString("base64") });
    else if (event.type === "restart") send("restart", { answersId });
    else send("end", { answersId, problem: event.problem });
  });

  // The models load while the user is still thinking of what to say.
  if (messageId === undefined)
    ctx.services.speech?.warm().catch((error) => ctx.log.error("voice.warm", error));
  return lookAgain;
}
