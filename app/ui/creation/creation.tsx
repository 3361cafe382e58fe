import { Form, useActionData, useLoaderData, useNavigation } from "@remix-run/react";
import { type FormEvent, useState } from "react";
import { type ProfileFields, readAge, VOICE_FIELDS } from "~/domain/companions/options";
import { Alert } from "../alert";
import { Button, ErrorSummary, HiddenFields } from "../form";
import { OurStoryFields } from "../our-story-fields";
import { Heading, Page } from "../page";
import type { CreationData, CreationRefused } from "./creation-data";
import { PortraitStep } from "./portrait-step";
import { ReadyMadePicker } from "./ready-made-picker";
import { StoryStep } from "./story-step";
import { useDraft } from "./use-draft";
import { VoiceStep } from "./voice-step";

const FORM = "creation";

export function Creation() {
  const data = useLoaderData() as CreationData;
  const refused = (useActionData() ?? undefined) as CreationRefused | undefined;
  const { formData } = useNavigation();
  const busy = formData ? String(formData.get("intent")) : undefined;
  const { form, live, shown, onChange } = useDraft(data.fields, busy !== undefined, refused?.error);

  const field = (name: keyof ProfileFields) => ({
    name,
    defaultValue: refused?.typed[name] ?? data.fields[name],
    error: refused?.fields[name],
  });
  const errorsAt = (step: CreationRefused["step"]) =>
    refused?.step === step &&
    !busy && (
      <ErrorSummary
        problems={[
          { message: refused.error },
          ...Object.entries(refused.fields).map(([id, message]) => ({ id, message })),
        ]}
      />
    );
  // Changing the selects clears the voice on the server, and changing them back does not bring it back.
  const [cleared, setCleared] = useState<CreationData>();
  const differs = live && !busy && VOICE_FIELDS.some((name) => live[name] !== data.fields[name]);
  const voice = differs || cleared === data ? undefined : data.voice;
  const noteChange = ({ target }: FormEvent) => {
    const changed = (target as HTMLSelectElement).name;
    if (VOICE_FIELDS.some((name) => name === changed)) setCleared(data);
    onChange(changed);
  };
  const ready = !live || (data.portrait.id && voice && typeof readAge(live.age) === "number");
  const finish = { name: "intent", value: "finish", disabled: !ready || busy !== undefined };
  const step = { data, field, live, busy };

  return (
    <>
      {/* Enter presses a form's first button, which would otherwise leave the page. */}
      <button type="submit" form={FORM} className="visually-hidden" tabIndex={-1} aria-hidden {...finish} />
      <Page width="medium" saves={FORM}>
        <Heading title={data.editing ? "His profile" : "Create Your Perfect Husband"}>
          {data.editing
            ? "Change what you like. He keeps everything that he remembers."
            : "You can change any of this later."}
        </Heading>
        {data.restored && !refused && (
          <Alert tone="good">
            <strong>Progress Restored.</strong> We kept what you had written.
          </Alert>
        )}
        <Form
          id={FORM}
          method="post"
          noValidate
          ref={form}
          className="stack creation"
          onChange={noteChange}
          replace
          preventScrollReset
        >
          <HiddenFields marriage={data.marriage} shown={shown} />
          {errorsAt("finish")}
          {!data.editing && <ReadyMadePicker {...step} />}
          <StoryStep {...step} />
          <PortraitStep {...step} errors={errorsAt("portrait")} />
          <VoiceStep {...step} errors={errorsAt("voice")} voice={voice} helper={refused?.voices} />
          {!data.editing && (
            <section className="card stack step">
              <h2>Our story</h2>
              <p className="muted">Optional. He will know it, and mark the dates.</p>
              <OurStoryFields field={field} />
            </section>
          )}
          <div className="finish">
            <Button {...finish}>
              {data.editing ? "Save changes" : busy === "finish" ? "Creating..." : "Meet Your Husband"}
            </Button>
            {!ready && <p className="small muted">First generate his image and preview his voice.</p>}
            {data.editing ? (
              <Button look="quiet" name="intent" value="discard">
                Discard changes
              </Button>
            ) : (
              <>
                <Button look="secondary" name="intent" value="later">
                  Save for later
                </Button>
                <p className="small muted">We keep an unfinished husband for 24 hours.</p>
                <Button look="quiet" name="intent" value="leave:/login">
                  Return to Login
                </Button>
              </>
            )}
          </div>
        </Form>
      </Page>
    </>
  );
}
