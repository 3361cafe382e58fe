import type { Settings } from "~/platform/settings/settings";
import type { Services } from "~/services/services";
import { examine, type Finding } from "./finding";

type Checkable = { check(): Promise<string[]> } | undefined;

export async function examineServices({ mode }: Settings, services: Services): Promise<Finding[]> {
  const { chat, encoder, photos, speech, images, moderation, payments, sms, mailer } = services;
  const { secondChat } = services;
  const second = secondChat && {
    async check() {
      const problems = await secondChat.check();
      return problems.map((problem) => `${problem} For this model, look at the SECOND_CHAT_ settings first.`);
    },
  };
  const embeds = () =>
    encoder.embed(["Hello"]).then(
      () => [],
      (error) => [`${error.message}. Run \`dearly fetch-models sentences\`.`],
    );
  const sandbox = mode === "local" ? " Local mode uses a sandbox." : "";
  const checks: [subject: string, service: Checkable, whenOff?: string][] = [
    [`Chat model (${chat.provider})`, chat],
    ["Second chat model", second, "Set SECOND_CHAT_MODEL to try one on a share of new marriages."],
    ["Sentence model", { check: embeds }],
    ["Photo processing", photos],
    [
      speech ? `Speech (${speech.provider})` : "Speech",
      speech,
      "Set ELEVENLABS_API_KEY or EMBEDDED_SPEECH=on.",
    ],
    ["Images", images, "Set BFL_API_KEY or IMAGE_BASE_URL."],
    ["Hosted moderation", moderation, "Set MISTRAL_API_KEY. The built-in check is always on."],
    ["Stripe", payments.card, `Set STRIPE_SECRET_KEY.${sandbox}`],
    ["PayPal", payments.paypal, `Set PAYPAL_CLIENT_ID.${sandbox}`],
    ["Coinbase", payments.crypto, `Set COINBASE_API_KEY_ID.${sandbox}`],
    ["Twilio", sms, `Set TWILIO_ACCOUNT_SID.${sandbox}`],
    ["Email", mailer, `Set SMTP_URL.${sandbox}`],
  ];
  return Promise.all(
    checks.map(([subject, service, whenOff = ""]) =>
      service
        ? examine(subject, () => service.check())
        : { subject, state: "off" as const, notes: [whenOff] },
    ),
  );
}

/** Settings that work, and that an operator should still think twice about. */
export function examineChoices(settings: Settings, { chat, payments, sms, mailer }: Services): Finding {
  const live = settings.mode === "serve";
  const warnings = [
    settings.MATURE_CONTENT === "on" &&
      (live || payments.card || payments.paypal || sms) &&
      "MATURE_CONTENT is on. Stripe, PayPal and Twilio restrict sexual content and may close your account, and some places demand stronger age checks than a date of birth. Get their approval and legal advice, or set it to off.",
    live &&
      !settings.APP_URL.startsWith("https:") &&
      "APP_URL is not https, so passwords and chats travel in the clear.",
    live && !mailer && "Without SMTP_URL nobody can reset a password, and alerts reach only the log.",
    live &&
      !payments.card &&
      !payments.paypal &&
      !payments.crypto &&
      "No payment provider is set, so nobody can buy a plan.",
    live &&
      chat.provider === "embedded" &&
      "The embedded chat model answers one person at a time. Set MISTRAL_API_KEY or CHAT_BASE_URL.",
    settings.LITEFS_DIR &&
      !settings.BUCKET_NAME &&
      "LiteFS copies only the database. Set BUCKET_NAME, or a failover leaves the media behind.",
    settings.SIGNUPS === "closed" && "SIGNUPS is closed, so nobody can make an account.",
  ].filter((warning) => typeof warning === "string");
  const checkedFor = `Checked for \`dearly ${settings.mode}\`.${live ? "" : " For production, add --serve."}`;
  return {
    subject: "Settings",
    state: warnings.length > 0 ? "warn" : "ok",
    notes: [checkedFor, ...warnings],
  };
}
