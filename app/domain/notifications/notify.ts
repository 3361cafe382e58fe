import type { Queries } from "~/platform/database/database";
import { timeLeftMs } from "../accounts/idle";
import { PLAIN_NAME } from "../accounts/pin-options";
import { coupleOf } from "../companions/couple";
import type { Context } from "../context";
import type { Events } from "../events";
import { enqueueOnce, type RunningJob } from "../jobs";
import { unformatted } from "../messages/formatting/actions";
import { lastMessage } from "../messages/store/read";
import { judgeContent } from "../safety/content";
import { excerpt, oneLine } from "../text";

const DISCREET = "You have a new message.";
const LONGEST_EXCERPT = 140;
/** A push service takes 4 kB, and one character as people count them can be any length. */
const MOST_CODE_UNITS = 600;

/** A check-in always, and a reply when no page shows the chat. A text rings the phone by itself. */
export async function notifyOfReply({ presence }: Context, tx: Queries, event: Events["replySettled"]) {
  const { companionId, kind, channel } = event.reply;
  if (event.outcome !== "sent" || channel === "sms") return;
  if (kind !== "checkIn" && presence.isInView(companionId)) return;
  const browsers = await tx.$rows<{ id: string }>(
    "SELECT id FROM PushSubscription WHERE userId = ?",
    event.userId,
  );
  for (const { id } of browsers)
    await enqueueOnce(tx, { kind: "notifications.send", subject: id, companionId });
}

/** Tells one browser of his latest message. public/service-worker.js shows what is sent. */
export async function sendNotification(ctx: Context, job: RunningJob): Promise<void> {
  const { db, settings, services } = ctx;
  const browser = await db.pushSubscription.findUnique({
    where: { id: job.subject },
    include: { session: true },
  });
  const couple = browser && (await coupleOf(db, job.companionId ?? ""));
  const message =
    couple && (await lastMessage(db, couple.companion.id, { sender: "husband", status: "sent" }));
  if (!message || couple.user.lock) return;

  const { user, companion } = couple;
  const isOpen = timeLeftMs(ctx, { ...browser.session, pinHash: user.pinHash }) > 0;
  const isFit = !message.explicit && !judgeContent(message.content).explicit;
  const words = browser.showsWords && isOpen && isFit && oneLine(unformatted(message.content));
  const shown = words
    ? { title: companion.name, body: excerpt(words, LONGEST_EXCERPT).slice(0, MOST_CODE_UNITS) }
    : { title: user.plainLook ? PLAIN_NAME : settings.APP_NAME, body: DISCREET };
  const icon = user.plainLook ? "/plain-192.png" : "/icon-192.png";
  if ((await services.push.send(browser, { ...shown, icon }, job.signal)) === "gone") {
    await db.pushSubscription.deleteMany({ where: { id: browser.id, endpoint: browser.endpoint } });
  }
}
