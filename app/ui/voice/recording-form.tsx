import type { ComponentProps } from "react";
import type { Minutes } from "~/domain/voice/view";
import { PostForm } from "../form";
import { Icon } from "../icon";
import { minutesLeft } from "./durations";

/** iPhones grey out their own voice memos unless the endings are named too. */
export const RECORDING_TYPES = "audio/*,.m4a,.mp4,.mp3,.wav,.ogg,.opus,.webm,.caf";

/** Works without script: on a phone, the file input opens the recorder. */
export function RecordingForm({
  formKey,
  onSubmit,
}: { formKey: string } & Pick<ComponentProps<"form">, "onSubmit">) {
  return (
    <PostForm
      action="/chatbot?mode=voice"
      encType="multipart/form-data"
      noValidate={false}
      onSubmit={onSubmit}
    >
      <input type="hidden" name="key" value={formKey} />
      <label htmlFor="audio">Record or choose a voice message</label>
      <div className="voice-bar">
        <input type="file" name="audio" accept={RECORDING_TYPES} capture="user" id="audio" required />
        <button type="submit" className="icon-button send" aria-label="Send">
          <Icon name="send" />
        </button>
      </div>
    </PostForm>
  );
}

export function MinutesLine({ minutes }: { minutes: Minutes | undefined }) {
  return (
    <p className="voice-minutes">
      {minutes && `${minutesLeft(minutes)} · `}
      <a href="/voice">His voice</a>
    </p>
  );
}
