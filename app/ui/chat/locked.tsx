import { Logo } from "../logo";

export function Helpline() {
  return (
    <p className="alert" data-sender="system">
      If you are struggling or in danger, you deserve help right now. In the US, call or text 988. Elsewhere,
      find a free helpline at <a href="https://findahelpline.com">findahelpline.com</a>.
    </p>
  );
}

export function Locked({ notice }: { notice: string }) {
  return (
    <main className="chat-locked card stack">
      <Logo size={48} />
      <h1>The chat is locked</h1>
      <p role="alert">{notice}</p>
      <Helpline />
      <a className="button secondary" href="/settings">
        Settings
      </a>
    </main>
  );
}
