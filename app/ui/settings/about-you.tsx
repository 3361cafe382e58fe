import { Button, ErrorSummary, Field, PostForm, Select, TextArea } from "../form";
import { OurStoryFields } from "../our-story-fields";
import { TimeZoneSelect } from "../time-zone-select";
import { useServerForm } from "../use-server-form";

type Values = Record<string, string | null>;

/** One form, so that no button loses what was typed above another. */
export function AboutYou({
  values,
  zones,
  marriage,
}: {
  values: Values;
  zones: string[];
  marriage?: string;
}) {
  const { field, problems } = useServerForm({ defaults: values });
  if (!("nickname" in values)) return null;
  return (
    <PostForm className="stack" shown={values} marriage={marriage}>
      <ErrorSummary problems={problems} />
      <section className="card stack">
        <h2>You</h2>
        <Field {...field("nickname")} label="Nickname" hint="What he calls you." autoComplete="off" />
        <TimeZoneSelect {...field("timeZone")} zones={zones} />
        <Button look="secondary" name="intent" value="nickname">
          Save Nickname
        </Button>
      </section>
      <section className="card stack">
        <h2>About me</h2>
        <Field
          {...field("pronouns")}
          label="Pronouns"
          hint="Such as she/her. He assumes none."
          autoComplete="off"
        />
        <TextArea {...field("aboutMe")} label="What he should know about you" rows={3} />
        <Select {...field("replyLength")} label="Reply length">
          <option value="short">Short: a line or three</option>
          <option value="medium">Medium: a few sentences</option>
          <option value="long">Long: a paragraph or two</option>
        </Select>
        <TextArea
          {...field("talkStyle")}
          label="How he should talk"
          placeholder="Tease me a little, and skip the advice"
          rows={2}
        />
        <Button look="secondary" name="intent" value="steering">
          Save About me
        </Button>
      </section>
      {"howWeMet" in values && (
        <section className="card stack" id="our-story">
          <h2>Our story</h2>
          <OurStoryFields field={field} />
          <Button look="secondary" name="intent" value="story">
            Save our story
          </Button>
        </section>
      )}
    </PostForm>
  );
}
