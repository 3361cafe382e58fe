import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import type { Events } from "../events";
import { postNotice } from "../messages/notices";
import { isImported } from "../messages/store/merge";
import { readMessages } from "../messages/store/read";
import { GAP_BETWEEN_SITTINGS } from "../replies/recent-history";

/** So many of the user's messages in one sitting make a conversation. */
const ENOUGH_SAID = 8;

const OFFER = "Would you like him to write first now and then? Check-ins stay off unless you turn them on.";

/** Once, and never at a goodbye or near a crisis. A row that says "never" records that it was offered. */
export async function offerCheckIns(
  { clock }: Context,
  tx: Queries,
  { reply, outcome }: Events["replySettled"],
) {
  const { companionId } = reply;
  if (outcome !== "sent" || reply.channel !== "web") return;
  if ((await tx.$rows("SELECT 1 FROM CheckIn WHERE companionId = ?", companionId)).length > 0) return;

  const now = clock.now();
  const said = await readMessages(tx, companionId, { sender: "user", newestFirst: true, limit: ENOUGH_SAID });
  const good = said.filter(
    (one) => !isImported(one) && !one.referred && +now - +one.createdAt < GAP_BETWEEN_SITTINGS,
  );
  if (good.length < ENOUGH_SAID || said[0]?.leaving) return;
  await tx.checkIn.create({ data: { companionId, frequency: "never", timeOfDay: "evening", bySms: true } });
  await postNotice(tx, { companionId, content: OFFER, card: "checkIns" }, now);
}
