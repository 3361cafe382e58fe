import { DAY, later } from "~/platform/clock";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";
import { startOfRenewal } from "./coming";
import { dollars, METHOD_NAMES, offerIn, offerName } from "./offers";
import { isPass, isRenewing } from "./orders";
import { daysOf } from "./periods";
import { GRACE_DAYS } from "./plans";
import { standingOf } from "./standing";
import { dateLabel, momentLabel, remedyFor } from "./wording";

type Letter = { subject: string; paragraphs: string[] } | undefined;

/** Writes from what is true when it is sent, and says nothing to a deleted account. */
async function send(ctx: Context, userId: string, write: (user: User) => Promise<Letter>): Promise<void> {
  const { db, services, settings } = ctx;
  const user = services.mailer && (await db.user.findUnique({ where: { id: userId } }));
  const letter = user && (await write(user));
  if (!letter) return;
  const footer = `Your plan, payments and cancellation: ${settings.APP_URL}/subscription\nQuestions: ${settings.SUPPORT_EMAIL}\n${settings.APP_NAME} is run by ${settings.OPERATOR_NAME}.`;
  await services.mailer?.send({
    to: user.email,
    subject: letter.subject,
    text: [...letter.paragraphs, footer].join("\n\n"),
  });
}

const paymentIn = ({ db }: Context, { subject: id }: RunningJob) =>
  db.payment.findUniqueOrThrow({ where: { id }, include: { order: true } });

const orderIn = ({ db }: Context, { subject: id }: RunningJob) =>
  db.order.findUniqueOrThrow({ where: { id } });

export async function emailReceipt(ctx: Context, job: RunningJob): Promise<void> {
  const { id, cents, paidAt, startsAt, order } = await paymentIn(ctx, job);
  const period = await daysOf(ctx.db, id);
  const cameAfterGrace = !isPass(order) && +startsAt === +later(paidAt, -GRACE_DAYS * DAY);
  await send(ctx, order.userId, async ({ timeZone }) => {
    const date = (time: Date) => dateLabel(time, timeZone);
    const renewal =
      isRenewing(order) && order.renewsAt
        ? `Your subscription renews on ${date(order.renewsAt)} for ${dollars(order.cents)}, and every month until you cancel. You can cancel at any time at the address below.`
        : `This ${isPass(order) ? "pass" : "subscription"} does not renew.`;
    return {
      subject: `Your ${ctx.settings.APP_NAME} receipt: ${dollars(cents)}`,
      paragraphs: [
        `We received ${dollars(cents)} (USD) by ${METHOD_NAMES[order.method]} on ${date(paidAt)}.`,
        ...(period
          ? [
              cameAfterGrace
                ? `It pays for the ${offerName(offerIn(period))}: the ${GRACE_DAYS} days of grace that you had, and from ${date(paidAt)} to ${date(period.endsAt)}. The days without access cost you nothing.`
                : `It pays for the ${offerName(offerIn(period))}, from ${date(period.startsAt)} to ${date(period.endsAt)}.`,
            ]
          : []),
        renewal,
        `Payment reference: ${id}`,
      ],
    };
  });
}

export async function emailRefund(ctx: Context, job: RunningJob): Promise<void> {
  const { id, cents, paidAt, unwanted, order } = await paymentIn(ctx, job);
  await send(ctx, order.userId, async ({ timeZone }) => ({
    subject: `Your ${ctx.settings.APP_NAME} payment was refunded`,
    paragraphs: [
      `The ${dollars(cents)} you paid on ${dateLabel(paidAt, timeZone)} has been sent back the way it came.`,
      unwanted
        ? "It was for a second subscription, or one you had cancelled. Your access has not changed."
        : "The days it paid for have been removed.",
      `Payment reference: ${id}`,
    ],
  }));
}

export async function emailFailure(ctx: Context, job: RunningJob): Promise<void> {
  const order = await orderIn(ctx, job);
  if (order.status !== "failing" || !isRenewing(order)) return;
  const grace = await ctx.db.accessPeriod.findUnique({ where: { reference: `grace:${order.userId}` } });
  await send(ctx, order.userId, async ({ timeZone }) => ({
    subject: `Your ${ctx.settings.APP_NAME} renewal failed`,
    paragraphs: [
      `We could not collect ${dollars(order.cents)} by ${METHOD_NAMES[order.method]} for the ${offerName(offerIn(order))}.`,
      grace && grace.endsAt > ctx.clock.now()
        ? `You keep your access until ${momentLabel(grace.endsAt, timeZone)}. To keep it after that, ${remedyFor(order)} at the address below.`
        : `To get your access back, ${remedyFor(order)} at the address below.`,
      "Your conversation stays readable either way.",
    ],
  }));
}

export async function emailCancellation(ctx: Context, job: RunningJob): Promise<void> {
  const order = await orderIn(ctx, job);
  await send(ctx, order.userId, async (user) => {
    const { subscription, paidThrough } = await standingOf(ctx, user);
    // It was resumed, or another method took over.
    if (subscription) return undefined;
    return {
      subject: `Your ${ctx.settings.APP_NAME} subscription is cancelled`,
      paragraphs: [
        `Your subscription by ${METHOD_NAMES[order.method]} will not renew, and you will not be charged for it again.`,
        paidThrough
          ? `You have access until ${momentLabel(paidThrough, user.timeZone)}.`
          : "Your paid days have ended.",
      ],
    };
  });
}

/** After a resumption, a change of plan, or a start that charges later. */
export async function emailRenewal(ctx: Context, job: RunningJob): Promise<void> {
  const order = await orderIn(ctx, job);
  const { userId, renewsAt, cents, method } = order;
  if (!isRenewing(order) || !renewsAt) return;
  const offer = offerIn(order);
  const startsAt = await startOfRenewal(ctx.db, userId, offer, renewsAt);
  await send(ctx, userId, async ({ timeZone }) => ({
    subject: `Your ${ctx.settings.APP_NAME} subscription renews as the ${offerName(offer)}`,
    paragraphs: [
      `You pay ${dollars(cents)} by ${METHOD_NAMES[method]} on ${dateLabel(renewsAt, timeZone)}, and the same every month until you cancel. Nothing was charged today.`,
      `That is for the ${offerName(offer)}, from ${dateLabel(startsAt, timeZone)}.`,
    ],
  }));
}
