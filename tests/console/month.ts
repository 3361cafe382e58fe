import { signUp } from "~/domain/accounts/sign-up";
import { startCheckout } from "~/domain/billing/checkout";
import { cancelSubscription } from "~/domain/billing/manage";
import { startPreview } from "~/domain/billing/preview";
import { saveCompanion } from "~/domain/companions/companion";
import { coupleOf } from "~/domain/companions/couple";
import { changeDraft } from "~/domain/companions/draft";
import { giveCancelReason } from "~/domain/divorce/cancel-reason";
import { divorce } from "~/domain/divorce/divorce";
import { giveFeedback } from "~/domain/replies/feedback";
import { sendMessage } from "~/domain/replies/send-message";
import { DAY, HOUR } from "~/platform/clock";
import { press } from "../billing/providers";
import { ADDRESS, quiet, SANDBOX } from "../billing/shopper";
import { PASSWORD, PROFILE } from "../support/people";

/** A Monday, in a month short enough that the first subscriptions renew within 30 days. */
export const FIRST_DAY = new Date("2027-02-01T00:00:00Z");
export const DAYS = 30;
export const FORMULA = '=1+1, he said "café"';

/** Ten tokens, so that a reply costs a cent, or two from the second model. */
export const REPLY = "That sounds like a lovely day, my heart.";
/** The same length. It is written twice at a wedding, and once more after each day's first reply. */
const HIS_LIFE = "I watered the tomatoes and read outside.";
export const SETTINGS = {
  CONFIRM_EMAIL: "off",
  PRICE_CHAT_INPUT: "0",
  PRICE_CHAT_OUTPUT: "1000",
  SECOND_CHAT_MODEL: "mistral-large-latest",
  PRICE_SECOND_CHAT_OUTPUT: "2000",
};

/** The twenty people who sign up each day: how many, and what they do so many days later. */
const FATES: [number, Record<number, string>][] = [
  [6, {}],
  [2, { 0: "marry" }],
  // A preview in which nothing is said is given back.
  [1, { 0: "marry preview" }],
  [3, { 0: "marry preview talk" }],
  [1, { 0: "marry preview talk", 1: "leave" }],
  [1, { 0: "marry preview talk buy:card:basic", 1: "talk rate:good", 3: "talk" }],
  [1, { 0: "marry:second preview talk buy:card:basic", 1: "talk rate:good", 3: "talk rate:good" }],
  [1, { 0: "marry buy:paypal:premium talk", 2: "talk rate:bad:character cancel:price" }],
  [1, { 0: "marry preview talk", 1: "buy:crypto:unlimited talk", 5: "talk" }],
  [1, { 0: "marry buy:card:premium talk", 1: "cancel money:refund" }],
  [1, { 0: "marry buy:card:basic talk:declined", 2: "cancel money:dispute" }],
  [1, { 0: "marry:second buy:paypal:basic talk", 4: "divorce" }],
];

function stepsOf(app, number: number) {
  const { ctx } = app;
  const { db } = ctx;
  let user;
  return {
    async join() {
      const email = `robin${number}@example.com`;
      const { id } = await signUp(ctx, { fullName: "Robin", email, password: PASSWORD }, "127.0.0.1");
      user = await db.user.update({ where: { id }, data: { nickname: "love", timeZone: "UTC" } });
    },
    async marry(model) {
      await changeDraft(ctx, user.id, () => ({
        fields: PROFILE,
        portraitState: "illustration",
        portraitId: "undrawn",
        voiceId: "gideon",
      }));
      await saveCompanion(
        { ...ctx, settings: { ...ctx.settings, SECOND_CHAT_SHARE: model ? 100 : 0 } },
        user,
      );
    },
    preview: () => startPreview(ctx, user),
    async talk(declined) {
      const { id } = await db.companion.findUnique({ where: { userId: user.id } });
      await sendMessage(ctx, await coupleOf(db, id), {
        text: declined ? "I picked quinces" : "I went for a walk",
      });
    },
    async rate(rating, reason = null) {
      const where = { companion: { userId: user.id }, sender: "husband" };
      const { id, companionId } = await db.message.findFirst({ where, orderBy: { id: "desc" } });
      await giveFeedback(ctx, await coupleOf(db, companionId), id, {
        rating,
        reason,
        share: Boolean(reason),
      });
    },
    async buy(method, plan) {
      await press(await startCheckout(ctx, user, { ...ADDRESS, country: "US", method, plan }), "pay");
      await quiet(app);
    },
    async cancel(choice) {
      await cancelSubscription(ctx, user);
      await giveCancelReason(ctx, user, choice ? { choice, note: "" } : { note: "", skip: "on" });
    },
    async money(action) {
      const { id, order } = await db.payment.findFirst({
        where: { order: { userId: user.id } },
        include: { order: true },
      });
      app.sandboxes[SANDBOX[order.method]].act(action, id);
      await quiet(app);
    },
    divorce: () => divorce(ctx, user.id, { reason: "" }),
    leave: () => divorce(ctx, user.id, { reason: FORMULA, deleteAccount: "on" }),
  };
}

/** Lives 30 days through the product's own code. People sign up on each of the first `cohorts` of them. */
export async function liveMonth(app, cohorts: number) {
  app.chat.answerWith(({ messages }) => {
    const asked = JSON.stringify(messages.at(-1));
    return asked.includes("I went for a walk") ? REPLY : [{ finish_reason: "content_filter" }];
  });
  app.chat.liveWith(() => HIS_LIFE);
  const turnTo = async (time: number) => {
    app.clock.advance(time - app.clock.now());
    await quiet(app);
    await app.ctx.spending.save();
  };
  const people = [];
  for (let day = 0; day < DAYS; day++) {
    await turnTo(+FIRST_DAY + day * DAY + 2 * HOUR);
    for (const [count, fate] of day < cohorts ? FATES : []) {
      for (let n = 0; n < count; n++) people.push({ day, fate, steps: stepsOf(app, people.length) });
    }
    for (const { day: joined, fate, steps } of people) {
      if (joined === day) await steps.join();
      for (const step of fate[day - joined]?.split(" ") ?? []) {
        const [name, ...given] = step.split(":");
        await steps[name](...given);
        await app.settled();
        await app.ctx.spending.save();
      }
    }
    await turnTo(+FIRST_DAY + day * DAY + 22 * HOUR);
  }
}
