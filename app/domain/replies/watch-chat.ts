import { ownTurn } from "~/platform/own-turn";
import { mayStillWatch } from "../accounts/sessions";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { growingFormat } from "../messages/formatting/formatted";
import type { PageUpdate, TextUpdate } from "../messages/view";
import { readLatest, versionOf } from "./open-chat";

export interface Watcher {
  sessionId: string;
  /** The version of the page that the watcher already shows. */
  version: string | undefined;
  signal: AbortSignal;
  onPage(update: PageUpdate, version: string): void;
  onText(update: TextUpdate): void;
  /** The session ended, the chat was locked, or it cannot be read. */
  onEnd(): void;
}

/** Sends a watcher only what differs from what it has. Returns a function that looks again. */
export function watchChat(ctx: Context, couple: Couple, watcher: Watcher): () => void {
  let { version } = watcher;
  let known = new Map<number, string>();
  let shown = { replyId: 0, text: "" };
  const format = growingFormat();
  let looking = Promise.resolve();
  let lookQueued = false;

  async function look() {
    await ownTurn();
    lookQueued = false;
    if (watcher.signal.aborted) return;
    const allowed = await mayStillWatch(ctx, watcher.sessionId);
    if (!allowed) return watcher.onEnd();

    const page = await readLatest(ctx, couple);
    const before = known;
    known = new Map(page.messages.map((message) => [message.id, JSON.stringify(message)]));
    const current = versionOf(page);
    if (current === version) return;
    version = current;
    const changed = page.messages.filter(({ id }) => known.get(id) !== before.get(id));
    watcher.onPage(
      { ids: [...known.keys()], changed, hasOlder: page.hasOlder, ageQuestion: page.ageQuestion },
      current,
    );
  }

  function lookAgain() {
    if (lookQueued) return;
    lookQueued = true;
    looking = looking.then(look).catch((error) => {
      ctx.log.error("chat.watch", error);
      watcher.onEnd();
    });
  }

  ctx.live.watch(couple.companion.id, watcher.signal, (event) => {
    if (event.type === "changed") return lookAgain();
    const { replyId } = event;
    const { text, marks } = format(event.text);
    const from = replyId === shown.replyId && text.startsWith(shown.text) ? shown.text.length : 0;
    shown = { replyId, text };
    watcher.onText({ replyId, from, text: text.slice(from), marks });
  });
  lookAgain();
  return lookAgain;
}
