import type { ChatData } from "./chat-data";
import { Menu } from "./menu";
import { Avatar } from "./portrait";

function minutesAndSeconds(seconds: number): string {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function Header({ data, previewLeft }: { data: ChatData; previewLeft: number | undefined }) {
  const { him, mode } = data;
  return (
    <header className="chat-header">
      <div className="chat-title">
        <a href="/him" aria-label={`About ${him.name}`}>
          <Avatar him={him} />
        </a>
        <div>
          <h1>{him.name || "Your Husband"}</h1>
          <p>
            <span className="badge">AI companion</span> {him.occupation || "Loving Partner"}
          </p>
        </div>
        <Menu menu={data.menu} />
      </div>
      <nav className="chat-bar" aria-label="Mode">
        <a href="/chatbot" aria-current={mode === "text" && "page"}>
          Text
        </a>
        {data.speech && (
          <a href="/chatbot?mode=voice" aria-current={mode === "voice" && "page"}>
            Voice
          </a>
        )}
        {previewLeft !== undefined && previewLeft > 0 && (
          <a className="preview-left" href="/payment">
            Preview: <span role="timer">{minutesAndSeconds(previewLeft)}</span> left
          </a>
        )}
        <a className="divorce" href="/divorce">
          Divorce
        </a>
      </nav>
    </header>
  );
}
