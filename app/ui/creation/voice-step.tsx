import { useState } from "react";
import { VOICE_FIELDS } from "~/domain/companions/options";
import { Alert } from "../alert";
import { Button } from "../form";
import { Choice } from "./choice";
import type { CreationData, CreationRefused } from "./creation-data";
import type { StepProps } from "./step";

function VoiceHelper({ voices }: { voices: NonNullable<CreationRefused["voices"]> }) {
  const available = voices.filter((voice) => voice.available);
  const missing = voices.filter((voice) => !voice.available).map((voice) => voice.name);
  return (
    <section className="alert stack voice-helper">
      <h3>Voice ID Helper</h3>
      <p>
        {available.length} of {voices.length} voices are available right now.
      </p>
      {available.map(({ id, name, description }) => (
        <Button key={id} look="secondary" name="intent" value={`pick:${id}`}>
          {name}: {description.toLowerCase()}
        </Button>
      ))}
      {missing.length > 0 && <p className="small muted">Missing: {missing.join(", ")}.</p>}
    </section>
  );
}

interface VoiceStepProps extends StepProps {
  /** Undefined once the selects no longer match it. */
  voice: CreationData["voice"];
  helper: CreationRefused["voices"];
}

export function VoiceStep({ data, field, busy, errors, voice, helper }: VoiceStepProps) {
  const [playback, setPlayback] = useState<"playing" | "failed">();
  const playing = busy === "voice" || (voice && playback === "playing");
  return (
    <section className="card stack step" id="voice">
      <h2>How he sounds</h2>
      {errors}
      <div className="pairs roomy">
        {VOICE_FIELDS.map((name) => (
          // The helper's buttons choose for the user, and an uncontrolled select follows only when remade.
          <Choice key={helper ? `${name}-before-helper` : name} {...field(name)} />
        ))}
      </div>
      <div className="row">
        <Button
          look="secondary"
          name="intent"
          value="voice"
          disabled={busy !== undefined}
          aria-disabled={voice && true}
        >
          {playing ? "Playing Voice..." : voice ? "Voice Selected ✓" : "Preview Voice"}
        </Button>
      </div>
      {voice && (
        <div className="chosen-voice">
          <input type="hidden" name="voiceSelected" value="on" />
          <p>
            <strong>{voice.name}.</strong> {voice.description}.
            {voice.nearby && " The nearest voice to your choice."}
          </p>
          {voice.audible && (
            // biome-ignore lint/a11y/useMediaCaption: a sample of the voice, whose words do not matter
            <audio
              key={voice.id}
              src={`/previews/${voice.id}`}
              controls
              autoPlay={data.play}
              preload="none"
              aria-label="Replay the sample"
              onPlay={() => setPlayback("playing")}
              onPause={() => setPlayback(undefined)}
              onError={() => setPlayback("failed")}
            />
          )}
        </div>
      )}
      {voice && playback === "failed" && (
        <Alert tone="bad">Failed to play voice preview. Please try again.</Alert>
      )}
      {helper && <VoiceHelper voices={helper} />}
    </section>
  );
}
