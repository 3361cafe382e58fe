import type { Context } from "~/domain/context";
import { PAGE_SIZE } from "~/domain/messages/history";
import { readMessages } from "~/domain/messages/store/read";
import { placeInChat } from "~/ui/memory/place-in-chat";

/** So few messages after one leave it in sight at the end of the chat. */
const IN_SIGHT = 2;

/** The address that shows a message: on the live page, if it is still there. */
export async function placeOf({ db }: Context, companionId: string, id: number): Promise<`/${string}`> {
  const { length } = await readMessages(db, companionId, { after: id, limit: PAGE_SIZE });
  if (length < IN_SIGHT) return "/chatbot";
  return length < PAGE_SIZE ? `/chatbot#message-${id}` : placeInChat(id);
}
