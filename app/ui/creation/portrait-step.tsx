import { useRevalidator } from "@remix-run/react";
import { useEffect, useState } from "react";
import { LOOKS_FIELDS, readAge } from "~/domain/companions/options";
import { Alert } from "../alert";
import { Button, Field } from "../form";
import { Icon } from "../icon";
import { Choice } from "./choice";
import type { StepProps } from "./step";

const LABELS = {
  none: "Generate Image",
  pending: "Generating...",
  illustration: "Image Generated ✓",
  generated: "Image Generated ✓",
  placeholder: "Placeholder Generated ⚠️",
  failed: "Try Again",
};
const BADGES: Record<string, string> = {
  illustration: "Illustration",
  generated: "AI-generated",
  placeholder: "Placeholder",
};
const CHECK_EVERY_MS = 2000;

function useCheckWhile(waiting: boolean) {
  const { revalidate } = useRevalidator();
  useEffect(() => {
    if (!waiting) return;
    const timer = setInterval(revalidate, CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, [waiting, revalidate]);
}

export function PortraitStep({ data: { portrait, describable }, field, live, busy, errors }: StepProps) {
  const [brokenId, setBrokenId] = useState<string>();
  useCheckWhile(portrait.state === "pending");
  const state = busy === "portrait" ? "pending" : portrait.state;
  const broken = portrait.id === brokenId && state !== "placeholder";
  const locked = portrait.state !== "none" && portrait.state !== "failed";
  const age = readAge(live?.age);
  const ready = !live || (typeof age === "number" && LOOKS_FIELDS.every((name) => live[name]));
  const ageError = live?.age ? (typeof age === "number" ? undefined : age.problem) : field("age").error;

  return (
    <section className="card step looks" id="portrait">
      <div className="stack">
        <h2>How he looks</h2>
        {errors}
        <div className="pairs">
          <Field
            {...field("age")}
            error={ageError}
            label="Age"
            inputMode="numeric"
            placeholder="18 to 100"
            title="Age must be between 18 and 100"
            disabled={locked}
            required
          />
          {LOOKS_FIELDS.slice(1).map((name) => (
            <Choice key={name} {...field(name)} disabled={locked} />
          ))}
          <Choice {...field("beard")} disabled={locked} optional />
          <Choice {...field("glasses")} disabled={locked} optional />
        </div>
        {describable && (
          <Field
            {...field("lookNote")}
            label="Anything else about his looks"
            placeholder="Freckles, a crooked smile, a green jumper"
            autoComplete="off"
            disabled={locked}
          />
        )}
        {portrait.error && <Alert tone="bad">{portrait.error}</Alert>}
        {broken && <Alert tone="bad">Failed to load generated image. Please try generating again.</Alert>}
        {state === "placeholder" && (
          <Alert>
            Image generation service is currently unavailable. Using placeholder image. You can still proceed
            with creating your husband.
          </Alert>
        )}
        <div className="row">
          <Button
            look="secondary"
            name="intent"
            value="portrait"
            disabled={locked || !ready || busy !== undefined}
          >
            {LABELS[state]}
          </Button>
          {(state === "placeholder" || (state === "pending" && !live)) && (
            <Button look="quiet" name="intent" value="portrait">
              {state === "pending" ? "Check again" : "Try Again"}
            </Button>
          )}
          {broken && (
            <Button look="quiet" name="intent" value="redo">
              Try Again
            </Button>
          )}
          {locked && (
            <Button look="quiet" name="intent" value="unlock">
              Change appearance
            </Button>
          )}
        </div>
      </div>
      {portrait.id && !broken ? (
        <figure className="portrait">
          <img
            src={`/media/${portrait.id}`}
            width={320}
            height={400}
            alt="His portrait"
            onError={() => setBrokenId(portrait.id ?? undefined)}
          />
          <figcaption className="badge">{BADGES[portrait.state]}</figcaption>
        </figure>
      ) : (
        <div className="portrait awaited">
          <Icon name="photo" />
          His portrait will appear here
        </div>
      )}
    </section>
  );
}
