import { z } from "zod";
import { SECOND } from "~/platform/clock";
import { returnUrl } from "../payments/values";

// Strict objects: like Stripe, the sandbox refuses a parameter it does not know.

const text = z.string().max(5000);
const integer = z.coerce.number().int().nonnegative();
const time = integer.transform((seconds) => seconds * SECOND);
const flag = z.stringbool({ truthy: ["true"], falsy: ["false"] });
const metadata = z.record(z.string().max(40), z.string().max(500)).default({});
const limit = integer.min(1).max(100).optional();
const noProration = z.literal("none");
const items = z
  .array(z.strictObject({ price: text, quantity: z.literal("1") }))
  .min(1)
  .max(20);

export const NewProduct = z.strictObject({ id: text.regex(/^[\w-]+$/), name: text.min(1) });

export const NewPrice = z.strictObject({
  product: text,
  currency: z.literal("usd"),
  unit_amount: integer,
  recurring: z.strictObject({ interval: z.literal("month") }),
  lookup_key: text.max(200).optional(),
  transfer_lookup_key: flag.optional(),
});

export const PriceQuery = z.strictObject({ lookup_keys: z.array(text).max(10), active: flag.optional() });

export const NewCustomer = z.strictObject({
  metadata,
  email: text.max(512).includes("@").optional(),
  name: text.max(256).optional(),
  address: z
    .strictObject({
      line1: text,
      city: text,
      state: text,
      postal_code: text,
      country: text.regex(/^[A-Z]{2}$/),
    })
    .partial()
    .optional(),
});

export const NewSession = z.strictObject({
  mode: z.literal("subscription"),
  customer: text,
  client_reference_id: text.max(200).optional(),
  line_items: items,
  allowed_payment_method_types: z.array(z.literal("card")).optional(),
  subscription_data: z.strictObject({ metadata, trial_end: time.optional() }).optional(),
  success_url: returnUrl,
  cancel_url: returnUrl.optional(),
  expires_at: time.optional(),
});

export const SessionQuery = z.strictObject({
  expand: z.array(z.enum(["subscription", "subscription.schedule", "subscription.customer"])).default([]),
});

const NewCard = z.strictObject({ default_payment_method: text });

export const SubscriptionUpdate = z.union([z.strictObject({ cancel_at_period_end: flag }), NewCard]);

export const ScheduleDefaults = z.strictObject({ default_settings: NewCard });

export const NewSchedule = z.strictObject({ from_subscription: text });

export const ScheduleUpdate = z.strictObject({
  end_behavior: z.literal("release"),
  proration_behavior: noProration,
  phases: z.tuple([
    z.strictObject({ items, start_date: time, end_date: time, trial_end: time.optional(), metadata }),
    z.strictObject({
      items,
      duration: z.strictObject({ interval: z.literal("month"), interval_count: integer.min(1) }),
      proration_behavior: noProration.optional(),
      metadata,
    }),
  ]),
});

export const InvoiceQuery = z.strictObject({
  subscription: text,
  status: z.enum(["open", "paid"]).optional(),
  limit,
  expand: z.array(z.literal("data.payments")).optional(),
});

export const ChargeQuery = z.strictObject({ customer: text, limit });

export const DisputeQuery = z.strictObject({ charge: text });

export const NewRefund = z.strictObject({
  payment_intent: text,
  amount: integer.min(1).optional(),
  reason: z.enum(["duplicate", "fraudulent", "requested_by_customer"]).optional(),
});

export const NewPortal = z.strictObject({
  customer: text,
  return_url: returnUrl,
  flow_data: z.strictObject({ type: z.literal("payment_method_update") }).optional(),
});
