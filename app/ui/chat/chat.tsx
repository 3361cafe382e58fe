import { useCallback, useState } from "react";
import { RECORDING_KEPT } from "~/domain/voice/view";
import { Alert, SiteNotice } from "../alert";
import { PostForm } from "../form";
import { useSite } from "../site";
import { KeptRecording } from "../voice/kept-recording";
import { VoiceComposer } from "../voice/voice-composer";
import { AgeQuestion } from "./age-question";
import type { ChatControls, ChatData, Outgoing, Refused } from "./chat-data";
import { CHAT_FORM } from "./chat-form";
import { Composer } from "./composer";
import { joinDrafts, readDraft, writeDraft } from "./device-store";
import { Header } from "./header";
import { NicknameDialog } from "./nickname-dialog";
import { RefreshForPicture, RefreshWhenDone } from "./pending-reply";
import { Profile } from "./portrait";
import { type Failure, postToChat } from "./post-to-chat";
import { ReplyButton } from "./reply-button";
import { Thread } from "./thread";
import { useCountdown } from "./use-countdown";
import { useLivePage } from "./use-live-page";
import { useNews } from "./use-news";
import { useOutbox } from "./use-outbox";

function NoAccess({ name }: { name: string }) {
  return (
    <div className="no-access">
      <p>Your conversation stays here to read. To go on talking with {name}, you need a plan.</p>
      <a className="button" href="/payment">
        See the plans
      </a>
    </div>
  );
}

export function Chat({ data, refused }: { data: ChatData; refused: Refused | undefined }) {
  const { him, browsing, timeZones } = data;
  const { csrf } = useSite();
  const { page, writing } = useLivePage(data);
  const { messages, ageQuestion } = page;
  const news = useNews(messages, him.name);
  const previewLeft = useCountdown(data.previewSeconds);
  const [error, showError] = useState(
    timeZones || refused?.field === "birthDate" ? undefined : refused?.error,
  );
  const [returned, setReturned] = useState<Outgoing>();
  const [lapsed, setLapsed] = useState(false);
  const showFailure = useCallback((failure: Failure | undefined) => {
    showError(failure?.error);
    if (failure?.cause === "no-access") setLapsed(true);
  }, []);
  const outbox = useOutbox(him.id, csrf, messages, (failure, item) => {
    showFailure(failure);
    setReturned(item);
    // The text box may be on another tab or page.
    writeDraft(him.id, joinDrafts(item.message ?? "", readDraft(him.id)));
  });

  const press = useCallback(
    async (fields: Record<string, string>) => showFailure(await postToChat({ csrf, ...fields })),
    [csrf, showFailure],
  );

  const [unheard, setUnheard] = useState(data.unheard);
  if (!unheard && error?.endsWith(RECORDING_KEPT)) setUnheard(true);
  async function settleUnheard(intent: string) {
    showError(undefined);
    setUnheard(false);
    const failure = await postToChat({ csrf, intent });
    showFailure(failure);
    if (failure) setUnheard(true);
  }

  const replying = messages.some(({ status }) => status === "pending");
  const awaitsPicture = messages.some(({ sender, kind }) => sender === "system" && kind === "picture");
  const canSend = data.hasAccess && !lapsed && previewLeft !== 0;
  const speaking = canSend && data.speech && data.mode === "voice";
  const chat: ChatControls = {
    data,
    messages,
    replying,
    showError,
    stop: () => press({ intent: "stop" }),
    send(outgoing) {
      showError(undefined);
      outbox.send(outgoing);
    },
  };

  return (
    <>
      {/* React 18 knows `inert` only as a string. */}
      <div className="chat" {...(timeZones && ({ inert: "" } as object))}>
        <Profile him={him} />
        <main>
          <Header data={data} previewLeft={previewLeft} />
          <Thread data={data} page={page} writing={writing} queued={outbox.queued} onPress={press}>
            {!browsing && !ageQuestion && (canSend || replying) && outbox.queued.length === 0 && (
              <ReplyButton messages={messages} silent={!speaking} onPress={press} />
            )}
          </Thread>
          <div className="chat-footer">
            <SiteNotice />
            {error && <Alert tone="bad">{error}</Alert>}
            {unheard && !browsing && <KeptRecording onPress={settleUnheard} />}
            {browsing ? (
              <a className="button secondary" href="/chatbot">
                Back to the latest messages
              </a>
            ) : ageQuestion ? (
              <AgeQuestion helpline={ageQuestion} refused={refused} />
            ) : speaking ? (
              <VoiceComposer chat={chat} />
            ) : (
              <Composer
                chat={chat}
                typed={refused?.typed.message ?? data.unsent}
                returned={returned}
                canSend={canSend}
              />
            )}
            {(browsing || ageQuestion || speaking) && <PostForm id={CHAT_FORM} hidden />}
            {!canSend && !ageQuestion && <NoAccess name={him.name} />}
            {!browsing &&
              !refused &&
              !timeZones &&
              (replying ? (
                <RefreshWhenDone refreshes={data.refreshes} mode={data.mode} />
              ) : (
                awaitsPicture && <RefreshForPicture refreshes={data.refreshes} mode={data.mode} />
              ))}
          </div>
          <p className="visually-hidden" aria-live="polite">
            {news}
          </p>
        </main>
      </div>
      {timeZones && <NicknameDialog name={him.name} zones={timeZones} refused={refused} />}
    </>
  );
}
