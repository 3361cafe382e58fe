import { PLAN_IDS, PLANS, type PlanId, SMS_ADD_ON } from "./plans";

/** Something that can be bought. Only Basic takes the add-on: the other plans include texts. */
export interface Offer {
  plan: PlanId;
  smsAddOn: boolean;
}

export const OFFERS: Offer[] = [
  { plan: "basic", smsAddOn: false },
  { plan: "basic", smsAddOn: true },
  { plan: "premium", smsAddOn: false },
  { plan: "unlimited", smsAddOn: false },
];

export const METHOD_NAMES = { card: "Credit Card", paypal: "PayPal", crypto: "Cryptocurrency" } as const;

const SMS_ITEM = { id: "sms", name: "SMS add-on", cents: SMS_ADD_ON.cents };

export function itemsOf({ plan, smsAddOn }: Offer) {
  const { name, cents } = PLANS[plan];
  return [{ id: plan, name, cents }, ...(smsAddOn ? [SMS_ITEM] : [])];
}

export function offerFromItems(ids: string[]): Offer | undefined {
  const plan = PLAN_IDS.find((plan) => ids.includes(plan));
  return plan && { plan, smsAddOn: ids.includes(SMS_ITEM.id) };
}

/** The offer that a stored row names. */
export function offerIn({ plan, smsAddOn }: { plan: string; smsAddOn: boolean }): Offer {
  return { plan: plan as PlanId, smsAddOn };
}

export function offerName(offer: Offer): string {
  return itemsOf(offer)
    .map((item) => item.name)
    .join(" with ");
}

export const priceOf = (offer: Offer) => itemsOf(offer).reduce((sum, item) => sum + item.cents, 0);

export const sameOffer = (a: Offer, b: Offer) => a.plan === b.plan && a.smsAddOn === b.smsAddOn;

export const dollars = (cents: number) => `$${(cents / 100).toFixed(cents % 100 ? 2 : 0)}`;

/** A higher offer includes all that a lower one does. */
export const rankOf = ({ plan, smsAddOn }: { plan: string; smsAddOn: boolean }) =>
  PLAN_IDS.indexOf(plan as PlanId) * 2 + Number(smsAddOn);
