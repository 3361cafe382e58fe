import { paymentWebhook, postsOnly } from "~/http/webhooks";

export const action = paymentWebhook("paypal");
export const loader = postsOnly;
