import { SHORTEST_BIOGRAPHY } from "~/domain/companions/options";
import { characterCount } from "~/domain/limits";
import { Field, TextArea } from "../form";
import type { StepProps } from "./step";

export function StoryStep({ field, live }: Pick<StepProps, "field" | "live">) {
  const biography = live?.biography ?? field("biography").defaultValue ?? "";
  return (
    <section className="card stack step">
      <h2>Who he is</h2>
      <div className="pairs roomy">
        <Field {...field("name")} label="Name" autoComplete="off" required />
        <Field {...field("occupation")} label="Occupation" autoComplete="off" required />
      </div>
      <TextArea
        {...field("biography")}
        label="Biography"
        rows={5}
        placeholder="Where he grew up, what he cares about, what makes him laugh…"
        hint={`${characterCount(biography.trim())}/${SHORTEST_BIOGRAPHY} characters minimum`}
        required
      />
      <TextArea
        {...field("hobbies")}
        label="Interests & Hobbies"
        rows={2}
        placeholder="What he does on a free Sunday"
        required
      />
    </section>
  );
}
