import { useCallback, useEffect, useRef, useState } from "react";
import type { MessageView } from "~/domain/messages/view";
import type { Outgoing } from "./chat-data";
import { inOutbox } from "./device-store";
import { type Failure, postToChat } from "./post-to-chat";

export interface Queued extends Outgoing {
  key: string;
  chatId: string;
  waiting?: boolean;
  /** The server has it, and the page is about to hear so. */
  delivered?: boolean;
}

const RETRY_MS = 3000;
/** After this many, the message goes back to its sender, or it would hold up all behind it. */
const MOST_SERVER_FAULTS = 3;

/** Sends in order, and retries under the same key, so that a message arrives once however often it goes. */
export function useOutbox(
  chatId: string,
  csrf: string,
  messages: MessageView[],
  onRefused: (failure: Failure, item: Queued) => void,
) {
  const [queue, setQueue] = useState<Queued[]>([]);
  const latest = useRef({ queue, onRefused });
  latest.current = { queue, onRefused };

  useEffect(() => {
    inOutbox<Queued[]>((store) => store.getAll()).then((stored = []) => {
      const isNew = (item: Queued) => latest.current.queue.every(({ key }) => key !== item.key);
      const unsent = stored.filter((item) => item.chatId === chatId && isNew(item));
      if (unsent.length > 0) setQueue((current) => [...unsent, ...current]);
    });
  }, [chatId]);

  const nextKey = queue.find((item) => !item.delivered)?.key;
  useEffect(() => {
    const item = latest.current.queue.find(({ key }) => key === nextKey);
    if (!item) return;
    const { key, message, image, audio } = item;
    let retry: number | undefined;
    let serverFaults = 0;
    const attempt = async () => {
      const failure = await postToChat({ csrf, marriage: item.chatId, key, message, image, audio });
      if (
        failure?.cause === "network" ||
        (failure?.cause === "server" && ++serverFaults < MOST_SERVER_FAULTS)
      ) {
        setQueue((current) =>
          current.map((other) => (other.delivered ? other : { ...other, waiting: true })),
        );
        retry = window.setTimeout(attempt, RETRY_MS);
        return;
      }
      await inOutbox((store) => store.delete(key));
      const delivered = failure ? [] : [{ ...item, delivered: true }];
      setQueue((current) => current.flatMap((other) => (other.key === key ? delivered : other)));
      if (failure) latest.current.onRefused(failure, item);
    };
    attempt();
    return () => clearTimeout(retry);
  }, [nextKey, csrf]);

  const isShown = (item: Queued) => messages.some(({ key }) => key === item.key);
  if (queue.some((item) => item.delivered && isShown(item))) {
    setQueue(queue.filter((item) => !(item.delivered && isShown(item))));
  }

  const send = useCallback(
    (outgoing: Outgoing) => {
      // The store sorts by key, so the time comes first.
      const item = { ...outgoing, chatId, key: `${Date.now()}-${Math.random().toString(36).slice(2)}` };
      setQueue((current) => [
        ...current,
        { ...item, waiting: current.some((other) => other.waiting && !other.delivered) },
      ]);
      inOutbox((store) => store.put(item));
    },
    [chatId],
  );

  return { queued: queue.filter((item) => !isShown(item)), send };
}
