// While the age question stands, messages are kept and nothing answers them.
import { HOUR, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { accessOf } from "../billing/access";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { postNotice } from "../messages/notices";
import { lastMessage, type Message, pendingReply } from "../messages/store/read";
import { awaitsBirthDate, giveBirthDate } from "../safety/age-question";
import { queueReply } from "./queue-reply";

/** A phone cannot show the question, so a text links to it, at most once an hour. */
export async function linkToAgeQuestion(ctx: Context, tx: Queries, { companionId, channel }: Message) {
  if (channel !== "sms" || !(await awaitsBirthDate(tx, companionId))) return;
  const now = ctx.clock.now();
  const content = `This service is only for adults. Before he replies, please give your date of birth at ${ctx.settings.APP_URL}/chatbot`;
  const last = await lastMessage(tx, companionId, { kind: "notice" });
  if (last?.content === content && last.createdAt > later(now, -HOUR)) return;
  await postNotice(tx, { companionId, channel, content }, now);
}

/** Has him answer what was said during the pause, where it was said. Does nothing if nothing waits. */
export async function answerWhatWaited({ db, clock }: Context, userId: string): Promise<void> {
  await db.$transaction(async (tx) => {
    const now = clock.now();
    const companion = await tx.companion.findFirst({
      where: { userId, user: { lock: null, ageAskedAt: { not: null } } },
    });
    if (!companion || (await pendingReply(tx, companion.id)) || !(await accessOf(tx, userId, now))) return;
    const last = await lastMessage(tx, companion.id, { sender: "couple", remembered: true });
    if (last?.sender !== "user") return;
    const channel = last.channel === "sms" ? "sms" : "web";
    await queueReply(tx, { companionId: companion.id, channel, answersId: last.id }, now);
  });
}

export async function answerAgeQuestion(ctx: Context, { user }: Couple, birthDate: string): Promise<void> {
  await giveBirthDate(ctx, user, birthDate.trim());
  if (!user.birthDate) await answerWhatWaited(ctx, user.id);
}
