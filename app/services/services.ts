import type { Clock } from "~/platform/clock";
import type { Settings } from "~/platform/settings/settings";
import type { ChatModel } from "./chat/chat-model";
import { connectChat, connectSecondChat } from "./chat/connect";
import { connectMailer, type Mailer } from "./email/mailer";
import { connectImages } from "./images/connect";
import type { ImageModel } from "./images/image-model";
import { connectModeration } from "./moderation/connect";
import type { Moderation } from "./moderation/moderation";
import { connectPayments, type Payments } from "./payments/connect";
import { connectPhotos } from "./photos/connect";
import type { Photos } from "./photos/photos";
import { connectPush, type Push } from "./push/push";
import { embeddedEncoder } from "./sentences/embedded-encoder";
import type { Encoder } from "./sentences/encoder";
import { connectSms } from "./sms/connect";
import type { Sms } from "./sms/sms";
import { connectSpeech } from "./speech/connect";
import type { Speech } from "./speech/speech";

/** A service that is undefined is switched off, and nothing offers it. */
export interface Services {
  chat: ChatModel;
  /** On trial, for a share of new marriages. */
  secondChat: ChatModel | undefined;
  encoder: Encoder;
  photos: Photos;
  payments: Payments;
  push: Push;
  sms: Sms | undefined;
  speech: Speech | undefined;
  images: ImageModel | undefined;
  moderation: Moderation | undefined;
  mailer: Mailer | undefined;
}

export function connectServices(settings: Settings, clock: Clock): Services {
  return {
    chat: connectChat(settings),
    secondChat: connectSecondChat(settings),
    encoder: embeddedEncoder(settings.MODELS_DIR),
    photos: connectPhotos(),
    payments: connectPayments(settings, clock),
    push: connectPush(settings),
    sms: connectSms(settings),
    speech: connectSpeech(settings),
    images: connectImages(settings),
    moderation: connectModeration(settings),
    mailer: connectMailer(settings),
  };
}

export function closeServices({ chat, secondChat, encoder, photos, speech }: Services): void {
  for (const service of [chat, secondChat, encoder, photos, speech]) service?.close();
}
