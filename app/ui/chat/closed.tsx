import { Logo } from "../logo";
import type { Refused } from "./chat-data";
import { Helpline } from "./locked";

/** In place of a chat whose key cannot be had. What was just sent is handed back, with its referral if it got one. */
export function Closed({ notice, refused }: { notice: string; refused?: Refused }) {
  return (
    <main className="chat-locked card stack">
      <Logo size={48} />
      <h1>The chat cannot be opened</h1>
      <p role="alert" data-sender="system">
        {refused?.error ?? notice}
      </p>
      {refused?.typed.message && (
        <label className="field">
          Your message was not sent
          <textarea name="message" dir="auto" rows={3} readOnly value={refused.typed.message} />
        </label>
      )}
      <Helpline />
      <a className="button" href="/chatbot">
        Try Again
      </a>
      <a className="button secondary" href="/settings">
        Settings
      </a>
    </main>
  );
}
