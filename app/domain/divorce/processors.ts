import type { Context } from "../context";

/** Who else handles users' data, from what this site really has switched on. */
export function processors({ settings, services }: Context): { who: string; what: string }[] {
  const { chat, moderation, speech, images, payments, sms, mailer } = services;
  const host = (url: string | undefined) => `The server at ${URL.parse(url ?? "")?.hostname}`;
  const serverOf = (url: string | undefined) => (url ? host(url) : "Mistral AI");
  const writers = new Set<string>();
  if (chat.provider !== "embedded") writers.add(serverOf(settings.CHAT_BASE_URL));
  if (services.secondChat) writers.add(serverOf(settings.SECOND_CHAT_BASE_URL ?? settings.CHAT_BASE_URL));
  const rows = [
    ...[...writers].map((who) => ({
      who,
      what: "His profile, your nickname and “About me”, recent and recalled messages, and photos that you send, to write his replies.",
    })),
    moderation && {
      who: "Mistral AI (moderation)",
      what: "Each message that you send, to check its content.",
    },
    speech?.provider === "elevenlabs" && {
      who: "ElevenLabs",
      what: "Your recordings, the words that he speaks, and the description of a custom voice.",
    },
    images && {
      who: settings.BFL_API_KEY ? "Black Forest Labs" : host(settings.IMAGE_BASE_URL),
      what: "His looks, his portrait and the scene for each picture. Never your photos.",
    },
    payments.card && { who: "Stripe", what: "Your email, billing details and card, if you pay by card." },
    payments.paypal && { who: "PayPal", what: "Your payment, if you pay with PayPal." },
    payments.crypto && { who: "Coinbase", what: "Your payment, if you pay in cryptocurrency." },
    sms && { who: "Twilio and your phone carrier", what: "Your number and the texts, if you turn on SMS." },
    {
      who: "Your browser’s maker",
      what: "Encrypted notifications, if you turn them on. It learns when they are sent, and cannot read them.",
    },
    mailer && {
      who: "Our email provider",
      what: "Your email address, and the links and receipts that we send.",
    },
    settings.FLY_APP_NAME && { who: "Fly.io", what: "Everything stored, since it hosts this site." },
  ];
  return rows.filter((row) => typeof row === "object");
}
