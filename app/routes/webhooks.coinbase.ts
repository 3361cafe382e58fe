import { paymentWebhook, postsOnly } from "~/http/webhooks";

export const action = paymentWebhook("crypto");
export const loader = postsOnly;
