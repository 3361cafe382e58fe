import { Button, Field, PostForm } from "../form";
import type { Refused } from "./chat-data";
import { messageText } from "./message-text";

export function AgeQuestion({ helpline, refused }: { helpline: string; refused: Refused | undefined }) {
  return (
    <PostForm action="/chatbot" className="age-question" aria-labelledby="age-question">
      <p id="age-question" role="status">
        <strong>One question before he replies.</strong> This chat is only for adults, and something you wrote
        left us unsure.
      </p>
      <Field
        name="birthDate"
        type="date"
        autoComplete="bday"
        required
        label="Your date of birth"
        hint="We ask only once. He never sees it."
        defaultValue={refused?.typed.birthDate}
        error={refused?.field === "birthDate" ? refused.error : undefined}
      />
      <Button>Continue</Button>
      <p className="small">{messageText({ text: helpline }, "system")}</p>
    </PostForm>
  );
}
