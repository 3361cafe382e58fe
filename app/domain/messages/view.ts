import type {
  Card,
  Channel,
  MediaKind,
  MessageKind,
  MessageStatus,
  Sender,
} from "~/platform/database/generated/enums";

export interface MediaView {
  id: string;
  kind: MediaKind;
  width?: number;
  height?: number;
  seconds?: number;
}

export type Mark = [from: number, to: number, style: "em" | "strong"];

/** Text without its Markdown, and the stretches of it that are emphasised, in order. */
export interface Formatted {
  text: string;
  marks?: Mark[];
}

/** Something said earlier, or a note typed on the memories page. */
export interface QuoteView {
  messageId?: number;
  factId?: number;
  text: string;
  day: string;
  his?: true;
}

/** A message as pages show it. Rare fields are left out, since fifty of these travel with the chat. */
export interface MessageView extends Formatted {
  id: number;
  sender: Sender;
  /** In the user's zone. */
  time: string;
  day: string;
  kind?: Exclude<MessageKind, "chat">;
  card?: Card;
  channel?: Exclude<Channel, "web">;
  status?: Exclude<MessageStatus, "sent">;
  /** The key that the browser sent it with. */
  key?: string;
  media?: MediaView[];
  /** Which wording of his reply this is, and how many there are, where there are several. */
  version?: [number, number];
  edited?: true;
  /** What he remembered for this reply. Empty when the page leaves the quotes to the message's own. */
  quotes?: QuoteView[];
}

export interface MessagePage {
  messages: MessageView[];
  hasOlder: boolean;
  hasNewer: boolean;
  /** While his replies wait for a date of birth, the helpline to show beside that question. */
  ageQuestion?: string;
}

/** What an open chat is sent when its newest page changes. */
export interface PageUpdate {
  ids: number[];
  /** The messages that are new or different since the last update. */
  changed: MessageView[];
  ageQuestion?: string;
  hasOlder: boolean;
}

/** More of the reply being written: keep the first `from` characters, and add `text`. The marks are the whole reply's. */
export interface TextUpdate extends Formatted {
  replyId: number;
  from: number;
}
