import { Icon } from "../icon";
import type { Him } from "./chat-data";

export function Avatar({ him }: { him: Him }) {
  return him.portraitId ? (
    <img
      className="avatar"
      src={`/media/${him.portraitId}?small`}
      width={44}
      height={44}
      loading="lazy"
      alt=""
    />
  ) : (
    <span className="avatar">
      <Icon name="heart" />
    </span>
  );
}

export function Portrait({ him }: { him: Pick<Him, "name" | "portraitId" | "illustrated"> }) {
  return (
    him.portraitId && (
      <figure>
        <img
          src={`/media/${him.portraitId}`}
          width={320}
          height={400}
          loading="lazy"
          alt={`Portrait of ${him.name}`}
        />
        <figcaption className="badge">{him.illustrated ? "Illustration" : "AI-generated"}</figcaption>
      </figure>
    )
  );
}

/** Beside the chat on a wide screen. A phone hides it, and so never loads the lazy picture. */
export function Profile({ him }: { him: Him }) {
  return (
    <aside className="profile" aria-label={`About ${him.name}`}>
      <Portrait him={him} />
      <h2>
        {him.name}, {him.age}
      </h2>
      <p>{him.biography}</p>
      <p className="muted small">{him.hobbies}</p>
      <a className="button secondary" href="/him">
        His story and his world
      </a>
    </aside>
  );
}
