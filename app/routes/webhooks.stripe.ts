import { paymentWebhook, postsOnly } from "~/http/webhooks";

export const action = paymentWebhook("card");
export const loader = postsOnly;
