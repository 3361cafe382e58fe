import { Field, TextArea } from "./form";

type StoryField = "howWeMet" | "weddingDate" | "birthday";

/** Dates are typed, since a date control cannot leave out the year. */
export function OurStoryFields({ field }: { field(name: StoryField): { name: string } }) {
  return (
    <>
      <TextArea
        {...field("howWeMet")}
        label="How we met"
        placeholder="You held the bus for me, in the rain"
        rows={3}
      />
      <Field
        {...field("weddingDate")}
        label="Wedding date"
        placeholder="Such as 13 March 2021"
        autoComplete="off"
      />
      <Field
        {...field("birthday")}
        label="Your birthday"
        placeholder="Such as 2 September"
        autoComplete="off"
      />
    </>
  );
}
