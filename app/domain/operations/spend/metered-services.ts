import { StorageError } from "~/platform/media/s3-client";
import type { MediaStore } from "~/platform/media/store";
import type { ChatModel, ChatRequest } from "~/services/chat/chat-model";
import { ProviderError, reasonForStatus } from "~/services/provider-error";
import type { Services } from "~/services/services";
import { isPaused } from "../../billing/budget";
import { segmentCount } from "../../texting/segments";
import { raiseAlert } from "../alerts";
import { charge, type Metering } from "./charge";

const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_PHOTO = 1000;

const millionsOfTokens = (characters: number) => characters / CHARACTERS_PER_TOKEN / 1e6;

async function rethrow(ctx: Metering, error: unknown): Promise<never> {
  const failure =
    error instanceof StorageError
      ? new ProviderError("object storage", reasonForStatus(error.status ?? 503), error.code)
      : error;
  if (!(failure instanceof ProviderError)) throw error;
  const { provider, reason, message } = failure;
  ctx.metrics.providerErrors.inc({ provider, reason });
  if (reason === "key") {
    const advice = `${message}\nThe key is wrong, revoked or out of credit. \`dearly doctor\` says which setting to mend.`;
    await raiseAlert(ctx, `${provider} refused our key`, advice);
  }
  throw error;
}

/** The same service, with some methods replaced and every failure counted. */
function metered<Service extends object>(
  ctx: Metering,
  service: Service,
  replaced: Partial<Service> = {},
): Service {
  return new Proxy(service, {
    get(target, name) {
      const member = Reflect.get(replaced, name) ?? Reflect.get(target, name);
      if (typeof member !== "function") return member;
      return (...args: unknown[]) => {
        const result = member.apply(target, args);
        return result instanceof Promise ? result.catch((error) => rethrow(ctx, error)) : result;
      };
    },
  });
}

/** Whose bill a model is on, and its dollars for a million tokens. */
interface Tariff {
  provider: string;
  input: number;
  output: number;
}

async function* meteredStream(
  ctx: Metering,
  chat: ChatModel,
  tariff: Tariff,
  request: ChatRequest,
): AsyncIterable<string> {
  let written = 0;
  try {
    for await (const text of chat.stream(request)) {
      const startedAt = written === 0 ? ctx.spending.work.getStore()?.replyStartedAt : undefined;
      if (startedAt) ctx.metrics.firstWordSeconds.observe((performance.now() - startedAt) / 1000);
      written += text.length;
      yield text;
    }
  } catch (error) {
    await rethrow(ctx, error);
  } finally {
    const read = request.turns.reduce(
      (sum, { text, image }) => sum + text.length + (image ? TOKENS_PER_PHOTO * CHARACTERS_PER_TOKEN : 0),
      request.system.length,
    );
    const dollars = millionsOfTokens(read) * tariff.input + millionsOfTokens(written) * tariff.output;
    if (written > 0) await charge(ctx, tariff.provider, dollars);
  }
}

/** Adds error counts, key alerts and estimated spend to every provider, so that no caller has to. */
export function meteredServices(ctx: Metering, services: Services): Services {
  const { settings } = ctx;
  const { chat, secondChat, speech, images, moderation, mailer, sms, payments } = services;

  async function paidFor<Result>(provider: string, call: Promise<Result>, price: (result: Result) => number) {
    const result = await call;
    await charge(ctx, provider, price(result));
    return result;
  }
  // Hearing, moderation and texts are never held back: a referral can depend on each.
  async function withinBudget(provider: string): Promise<void> {
    if (provider !== "embedded" && (await isPaused(ctx))) {
      throw new ProviderError("budget", "unavailable", "today's budget is spent");
    }
  }
  const meteredChat = (model: ChatModel, tariff: Tariff) =>
    metered(ctx, model, { stream: (request) => meteredStream(ctx, model, tariff, request) });
  const { PRICE_CHAT_INPUT: input, PRICE_CHAT_OUTPUT: output } = settings;
  const meteredPayments = (provider: typeof payments.card) =>
    provider &&
    metered(ctx, provider, { subscriptions: provider.subscriptions && metered(ctx, provider.subscriptions) });

  return {
    ...services,
    chat: meteredChat(chat, { provider: chat.provider, input, output }),
    secondChat:
      secondChat &&
      meteredChat(secondChat, {
        provider: `${secondChat.provider} (${secondChat.name})`,
        input: settings.PRICE_SECOND_CHAT_INPUT ?? input,
        output: settings.PRICE_SECOND_CHAT_OUTPUT ?? output,
      }),
    speech:
      speech &&
      metered(ctx, speech, {
        async speak(request) {
          await withinBudget(speech.provider);
          const price = (request.text.length / 1000) * settings.PRICE_SPEECH;
          return paidFor(speech.provider, speech.speak(request), () => price);
        },
        transcribe: (...args) =>
          paidFor(
            speech.provider,
            speech.transcribe(...args),
            ({ seconds }) => (seconds / 60) * settings.PRICE_HEARING,
          ),
      }),
    images:
      images &&
      metered(ctx, images, {
        async generate(request) {
          await withinBudget(images.provider);
          return paidFor(images.provider, images.generate(request), () => settings.PRICE_IMAGE);
        },
      }),
    moderation:
      moderation &&
      metered(ctx, moderation, {
        classify: (text, signal) =>
          paidFor(
            "mistral",
            moderation.classify(text, signal),
            () => millionsOfTokens(text.length) * settings.PRICE_MODERATION,
          ),
      }),
    sms:
      sms &&
      metered(ctx, sms, {
        send: (text) => paidFor("Twilio", sms.send(text), () => segmentCount(text.body) * settings.PRICE_SMS),
      }),
    mailer: mailer && metered(ctx, mailer),
    payments: {
      ...payments,
      ...(payments.card && { card: meteredPayments(payments.card) }),
      ...(payments.paypal && { paypal: meteredPayments(payments.paypal) }),
      ...(payments.crypto && { crypto: meteredPayments(payments.crypto) }),
    },
  };
}

export const meteredFiles = (ctx: Metering, files: MediaStore): MediaStore => metered(ctx, files);
