import { Icon } from "../icon";

export function BackToChat({ name }: { name: string }) {
  return (
    <a className="button quiet back-to-chat" href="/chatbot">
      <Icon name="back" />
      Back to {name}
    </a>
  );
}
