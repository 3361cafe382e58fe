import type { Method } from "~/services/payments/payment-provider";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { COUNTRIES } from "./billing-form";
import { dollars, METHOD_NAMES, OFFERS, type Offer, sameOffer } from "./offers";
import { type Allowance, PICTURES_PER_ALBUM, PLANS, type Quota, SMS_ADD_ON } from "./plans";

/** Whether the operator has switched on what an allowance needs. */
export function isOffered({ services }: Context, allowance: Allowance): boolean {
  if (allowance === "speechSeconds") return services.speech !== undefined;
  if (allowance === "texts") return services.sms !== undefined;
  return services.images !== undefined;
}

export function methodsOnSale({ services }: Context): Method[] {
  return (Object.keys(METHOD_NAMES) as Method[]).filter((method) => services.payments[method]);
}

export function countriesOnSale({ settings }: Context) {
  return COUNTRIES.filter(({ code }) => settings.CHECKOUT_COUNTRIES?.includes(code) ?? true);
}

export function offersOnSale(ctx: Context): Offer[] {
  return OFFERS.filter((offer) => !offer.smsAddOn || isOffered(ctx, "texts"));
}

export function findOffer(ctx: Context, plan: string | null | undefined, smsAddOn: boolean) {
  const wanted = { plan, smsAddOn: smsAddOn && plan === "basic" } as Offer;
  return offersOnSale(ctx).find((offer) => sameOffer(offer, wanted));
}

export function requireOffer(ctx: Context, plan: string | undefined, smsAddOn: boolean): Offer {
  const offer = findOffer(ctx, plan, smsAddOn);
  if (!offer) throw new Refusal("Plan not found", "missing");
  return offer;
}

function amountOf({ amount, per, fairUse }: Quota, one: string, many = `${one}s`, note?: string): string {
  const headline = fairUse ? `Unlimited ${many}` : `${amount} ${amount === 1 ? one : many} per ${per}`;
  const notes = [note, fairUse && `fair use: ${amount} a ${per}`].filter(Boolean);
  return notes.length ? `${headline} (${notes.join(", ")})` : headline;
}

function speechLine({ amount, per, fairUse }: Quota): string {
  if (fairUse) return `Unlimited speech (fair use: ${amount / 3600} hours a ${per})`;
  return `${amount / 60} minutes per ${per} of speech-to-speech`;
}

/** What an offer includes, in words. It is drawn from the table that enforces it. */
export function featuresOf(ctx: Context, { plan, smsAddOn }: Offer): string[] {
  const { quotas, features } = PLANS[plan];
  const quota = (allowance: Allowance) => (isOffered(ctx, allowance) ? quotas[allowance] : undefined);
  const speech = quota("speechSeconds");
  const texts = smsAddOn ? SMS_ADD_ON.texts : quota("texts");
  const albums = quota("albums");
  const pictures = quota("pictures");
  const extras = [
    pictures?.extra && `${pictures.extra} additional images`,
    quota("texts")?.extra && `${quotas.texts?.extra} additional SMS`,
  ].filter(Boolean);
  const mature = features.includes("mature") && ctx.settings.MATURE_CONTENT === "on";
  return [
    "Unlimited text",
    "Long-term memory (you can see and correct what he keeps)",
    speech && speechLine(speech),
    speech && features.includes("customVoice") && "Custom voice",
    "Profile picture generation",
    texts && amountOf(texts, "SMS", "SMS"),
    !texts && isOffered(ctx, "texts") && `Optional SMS at +${dollars(SMS_ADD_ON.cents)}/month`,
    albums && amountOf(albums, "custom photo album", undefined, `${PICTURES_PER_ALBUM} pictures each`),
    pictures && amountOf(pictures, "image in chat", "images in chat"),
    mature && (plan === "unlimited" ? "Full NSFW" : "NSFW access"),
    extras.length > 0 && `New users get ${extras.join(" and ")}`,
    "24/7 availability",
  ].filter((line) => typeof line === "string");
}
