import {
  type ClipboardEvent,
  type FormEvent,
  type KeyboardEvent,
  useCallback,
  useEffect,
  useRef,
  useState,
} from "react";
import { PostForm } from "../form";
import { Icon } from "../icon";
import { useSite } from "../site";
import type { ChatControls, Outgoing } from "./chat-data";
import { CHAT_FORM } from "./chat-form";
import { joinDrafts, readDraft, readDraftPhoto, writeDraft, writeDraftPhoto } from "./device-store";
import { postToChat } from "./post-to-chat";
import { shrinkPhoto } from "./shrink-photo";

interface ComposerProps {
  chat: ChatControls;
  /** What the server handed back with the page. */
  typed: string;
  /** A message that was refused after the page loaded. */
  returned: Outgoing | undefined;
  canSend: boolean;
}

function Thumbnail({ photo }: { photo: Blob }) {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(photo);
    setAddress(made);
    return () => URL.revokeObjectURL(made);
  }, [photo]);
  // Only Safari can draw HEIC.
  return address ? <img src={address} alt="" onError={() => setAddress(undefined)} /> : <Icon name="photo" />;
}

/** The text box is uncontrolled, so that what was typed before the script arrived stays. */
export function Composer({ chat, typed, returned, canSend }: ComposerProps) {
  const { him, key, speech } = chat.data;
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const heldByServer = useRef(chat.data.unsent !== "");
  const { csrf } = useSite();
  const [text, setText] = useState<string>();
  const [image, setImage] = useState<Blob>();
  const attach = useCallback(
    (photo: Blob | undefined) => {
      setImage(photo);
      writeDraftPhoto(him.id, photo);
    },
    [him.id],
  );

  useEffect(() => {
    const input = box.current as HTMLTextAreaElement;
    const earlier = returned ? (returned.message ?? "") : readDraft(him.id);
    input.value = joinDrafts(earlier, input.value);
    setText(input.value);
    const photo = returned?.image ?? picker.current?.files?.[0];
    if (photo) attach(photo);
    else readDraftPhoto(him.id).then((kept) => setImage((current) => current ?? kept));
  }, [him.id, returned, attach]);

  useEffect(() => {
    if (text !== undefined) writeDraft(him.id, text);
  }, [him.id, text]);

  useEffect(() => {
    const input = box.current as HTMLTextAreaElement;
    if (text === undefined || CSS.supports("field-sizing", "content")) return;
    input.style.height = "";
    if (text) input.style.height = `${input.scrollHeight}px`;
  }, [text]);

  const hydrated = text !== undefined;
  const blocked = hydrated && (chat.replying || (text.trim() === "" && !image));

  function edit(value: string) {
    setText(value);
    // The device keeps the draft from here on, and the server's copy would bring deleted words back.
    if (heldByServer.current) postToChat({ csrf, intent: "drop-unsent" });
    heldByServer.current = false;
  }

  function dropImage() {
    attach(undefined);
    if (picker.current) picker.current.value = "";
  }

  async function send(event: FormEvent) {
    event.preventDefault();
    if (blocked || !canSend || !box.current) return;
    const message = box.current.value;
    // A tap while the script is starting comes before `image` has been read from the picker.
    const photo = image ?? picker.current?.files?.[0];
    box.current.value = "";
    box.current.focus();
    setText("");
    dropImage();
    chat.send({ message, image: photo && (await shrinkPhoto(photo)) });
  }

  function sendOnEnter(event: KeyboardEvent) {
    // Safari ends composition before this event, and gives away the IME only by key code 229.
    const composing = event.nativeEvent.isComposing || event.keyCode === 229;
    // A phone's keyboard has no other way to start a new line.
    const onScreen = matchMedia("(pointer: coarse)").matches;
    if (event.key === "Enter" && !event.shiftKey && !composing && !onScreen) send(event);
  }

  function attachPasted(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    const photo = [...files].find(({ type }) => type.startsWith("image/"));
    // Words copied from a document come with a picture of themselves.
    if (photo && !types.includes("text/plain")) attach(photo);
  }

  return (
    <PostForm
      id={CHAT_FORM}
      action="/chatbot"
      marriage={him.id}
      encType="multipart/form-data"
      className="compose composer"
      hidden={!canSend && !(text ?? typed)}
      onSubmit={send}
    >
      <input type="hidden" name="key" value={key} />
      {image && (
        <p className="attached">
          <Thumbnail photo={image} />
          <span>{image instanceof File ? image.name : "Photo"}</span>
          <button type="button" className="icon-button" aria-label="Remove the photo" onClick={dropImage}>
            <Icon name="close" />
          </button>
        </p>
      )}
      <textarea
        ref={box}
        id="message"
        name="message"
        rows={1}
        aria-label={canSend ? "Message" : "Your unsent message"}
        placeholder={`Message ${him.name}`}
        dir="auto"
        readOnly={!canSend}
        defaultValue={typed}
        onChange={(event) => edit(event.target.value)}
        onKeyDown={sendOnEnter}
        onPaste={attachPasted}
      />
      {canSend && (
        <>
          <label className="icon-button attach">
            <Icon name="photo" />
            <input
              ref={picker}
              type="file"
              name="image"
              accept="image/*,.heic,.heif"
              aria-label="Attach a photo"
              required
              onChange={(event) => attach(event.target.files?.[0])}
            />
          </label>
          {speech && (
            <a className="icon-button" href="/chatbot?mode=voice" aria-label="Record your voice">
              <Icon name="microphone" />
            </a>
          )}
          <button type="submit" className="icon-button send" aria-label="Send" disabled={blocked}>
            <Icon name="send" />
          </button>
        </>
      )}
    </PostForm>
  );
}
