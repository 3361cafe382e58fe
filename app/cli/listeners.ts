import { countActivity } from "~/domain/accounts/progress";
import { keepPictures } from "~/domain/albums/gallery";
import { startRequestedPicture } from "~/domain/albums/request-picture";
import { stopRenewalOnLeaving } from "~/domain/billing/manage";
import { noteReplyDelivered } from "~/domain/billing/preview";
import { offerCheckIns } from "~/domain/check-ins/offer";
import type { Context } from "~/domain/context";
import type { Events, Raise } from "~/domain/events";
import { dropImportsWithChat } from "~/domain/imports/undo";
import { moveLifeOn } from "~/domain/life/days";
import { dropChatMemories, queueIndexing } from "~/domain/memory/upkeep";
import { notifyOfReply } from "~/domain/notifications/notify";
import { failedReplyCounter } from "~/domain/operations/failed-replies";
import { countMarriageEnded, countRating, countRegeneration, countReply } from "~/domain/replies/counts";
import { announceModelAhead, announceModelWithReply } from "~/domain/replies/model-change";
import { forgetTextsOnLeaving } from "~/domain/texting/forget";
import { textReply } from "~/domain/texting/text-message";
import { chargeRecording, refundRecording } from "~/domain/voice/minutes";
import { dropUnheard } from "~/domain/voice/unheard";
import type { Queries } from "~/platform/database/database";

type Listeners = {
  [Name in keyof Events]: ((ctx: Context, tx: Queries, event: Events[Name]) => Promise<unknown>)[];
};

/** Who listens to each event, in the order in which they run. */
export function eventRaiser(context: () => Context): Raise {
  const listeners: Listeners = {
    messageStored: [chargeRecording, startRequestedPicture, countActivity, announceModelAhead],
    replySettled: [
      noteReplyDelivered,
      refundRecording,
      textReply,
      notifyOfReply,
      offerCheckIns,
      queueIndexing,
      moveLifeOn,
      failedReplyCounter(),
      announceModelWithReply,
      countReply,
      ({ spending }, tx) => spending.saveWith(tx),
    ],
    replyRegenerated: [countRegeneration],
    replyRated: [countRating],
    chatCleared: [
      dropChatMemories,
      dropImportsWithChat,
      keepPictures,
      (_, tx, { companionId }) => dropUnheard(tx, companionId),
    ],
    marriageEnded: [forgetTextsOnLeaving, stopRenewalOnLeaving, countMarriageEnded],
  };
  return async (tx, name, event) => {
    for (const listen of listeners[name]) await listen(context(), tx, event);
  };
}
