import type { Queries } from "~/platform/database/database";
import type { Companion, Feedback, Message, User } from "~/platform/database/generated/client";

/** What the later folders may act on. Each is raised inside the transaction that makes it true. */
export interface Events {
  /** The user said something, on any channel. A listener may still refuse it. */
  messageStored: { user: User; companion: Companion; message: Message; pictureScore: number };
  /** His reply was written, stopped or given up. It has no outcome when nothing was kept of it. */
  replySettled: {
    userId: string;
    reply: Message;
    outcome: "sent" | "failed" | undefined;
    firstWordMs?: number;
  };
  /** The user asked for another reply in place of this one. */
  replyRegenerated: { reply: Message };
  /** A rating or report was given, changed or taken back. */
  replyRated: { reply: Message; before: Feedback | undefined; after: Pick<Feedback, "rating" | "reason"> };
  chatCleared: { companionId: string };
  /** Raised before anything is erased. A user may leave without ever having had a companion. */
  marriageEnded: { userId: string; companionId: string | undefined };
}

export type Raise = <Name extends keyof Events>(
  tx: Queries,
  name: Name,
  event: Events[Name],
) => Promise<void>;
