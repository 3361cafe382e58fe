import type { Message, Text } from "~/platform/database/generated/client";
import type { Settings } from "~/platform/settings/settings";
import { unformatted } from "../messages/formatting/actions";
import { judgeContent } from "../safety/content";
import { cheapen, shorten } from "./cheap-text";
import { chatLink, discreetText } from "./wording";

export type TextWithMessage = Text & { message: Message | null };

/** The words that go to the phone. */
export function compose(settings: Settings, text: TextWithMessage, discreet: boolean): string {
  const content = text.body ?? text.message?.content ?? "";
  // A helpline, or the answer to HELP, is of no use behind a sign-in.
  if (text.kind === "referral" || text.kind === "service") return cheapen(content);
  if (discreet || text.message?.explicit || judgeContent(content).explicit) return discreetText(settings);
  const isHis = text.message?.sender === "husband";
  return shorten(
    cheapen(isHis ? unformatted(content) : `${settings.APP_NAME}: ${content}`),
    chatLink(settings),
  );
}
