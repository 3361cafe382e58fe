import { lockNotice } from "../accounts/lock";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { accessOf } from "./access";
import { countriesOnSale, featuresOf, findOffer, isOffered, methodsOnSale } from "./catalogue";
import { paymentFailed, quoteOf } from "./checkout";
import { itemsOf, type Offer, offerName, priceOf } from "./offers";
import { canTakeOver } from "./orders";
import { overviewOf } from "./overview";
import { PLAN_IDS, PLANS } from "./plans";
import { canPreview } from "./preview";
import { type Standing, standingOf } from "./standing";
import { momentLabel, purchaseWording, renewalWording } from "./wording";

interface Asked {
  plan: string | null;
  smsAddOn: boolean;
  /** The order whose checkout the buyer has just left. */
  unpaid: string | null;
  switching: boolean;
}

function describe(ctx: Context, offer: Offer) {
  const features = featuresOf(ctx, offer);
  return { offer, name: offerName(offer), items: itemsOf(offer), cents: priceOf(offer), features };
}

function checkoutView(ctx: Context, user: User, offer: Offer, standing: Standing) {
  const methods = methodsOnSale(ctx).filter((method) => canTakeOver(method, standing.subscription));
  return {
    ...describe(ctx, offer),
    quote: quoteOf(offer, standing),
    switching: standing.replacing,
    fullName: user.fullName,
    countries: countriesOnSale(ctx),
    methods: methods.map((method) => ({ method, wording: purchaseWording(offer, method, standing) })),
  };
}

async function plansView(ctx: Context, user: User, { paidThrough, now }: Standing) {
  const { db, settings } = ctx;
  const closed = `Plans are not on sale at the moment. Please write to ${settings.SUPPORT_EMAIL}.`;
  return {
    plans: PLAN_IDS.map((plan) => ({
      plan,
      name: PLANS[plan].name,
      cents: PLANS[plan].cents,
      features: featuresOf(ctx, { plan, smsAddOn: false }),
    })),
    smsOnSale: isOffered(ctx, "texts"),
    closed: user.lock ? lockNotice(settings, user.lock) : methodsOnSale(ctx).length ? undefined : closed,
    previewMinutes: !user.lock && (await canPreview(db, user)) ? settings.PREVIEW_MINUTES : undefined,
    canChat: (await accessOf(db, user.id, now)) !== undefined,
    paidThrough: paidThrough && momentLabel(paidThrough, user.timeZone),
  };
}

export type CheckoutView = ReturnType<typeof checkoutView>;
export type PlansView = Awaited<ReturnType<typeof plansView>>;

/** What /payment shows. A subscriber gets their subscription, and a checkout only to switch method. */
export async function shopFor(ctx: Context, user: User, asked: Asked) {
  const standing = await standingOf(ctx, user);
  const { subscription, orders } = standing;
  const unpaid = orders.find((order) => order.id === asked.unpaid && !order.startedAt);
  const problem = unpaid && paymentFailed(unpaid.method, "it was declined or cancelled");
  const canBuy = !user.lock && methodsOnSale(ctx).some((method) => canTakeOver(method, subscription));
  const wasSwitching = unpaid && canTakeOver(unpaid.method, subscription);
  if (subscription && !((asked.switching || wasSwitching) && canBuy)) {
    return { screen: "manage" as const, problem, overview: await overviewOf(ctx, user) };
  }
  const { plan, smsAddOn } = unpaid ?? subscription ?? asked;
  const offer = findOffer(ctx, plan, smsAddOn && isOffered(ctx, "texts"));
  if (offer && canBuy) {
    return {
      screen: "checkout" as const,
      problem,
      method: unpaid?.method,
      ...checkoutView(ctx, user, offer, standing),
    };
  }
  return {
    screen: "plans" as const,
    problem: asked.plan && !offer ? "Plan not found" : problem,
    ...(await plansView(ctx, user, standing)),
  };
}

export async function changeView(ctx: Context, user: User, plan: string | null, smsAddOn: boolean) {
  const standing = await standingOf(ctx, user);
  const { subscription } = standing;
  const offer = findOffer(ctx, plan, smsAddOn);
  if (!subscription || !offer) return undefined;
  const failing = subscription.status === "failing";
  return {
    ...describe(ctx, offer),
    wording: failing
      ? purchaseWording(offer, subscription.method, standing)
      : renewalWording(offer, priceOf(offer), subscription.renewsAt, user.timeZone),
    needsApproval: subscription.method === "paypal" && !failing,
    paysNow: failing,
  };
}

export type ChangeView = NonNullable<Awaited<ReturnType<typeof changeView>>>;
