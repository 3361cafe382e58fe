import type { AlbumView } from "~/domain/albums/view";
import type { LifeOverview } from "~/domain/life/overview";
import { Cover } from "../albums/gallery";
import type { Him } from "../chat/chat-data";
import { Portrait } from "../chat/portrait";
import { Icon } from "../icon";
import { Page } from "../page";
import { Days, World } from "./his-life";

export interface HisPageData {
  him: Omit<Him, "id">;
  marriage: string;
  life: LifeOverview;
  /** Undefined where there are none, and none can be made. */
  albums: AlbumView[] | undefined;
}

function Albums({ albums }: { albums: AlbumView[] }) {
  return (
    <section className="card stack">
      <h2>Albums</h2>
      {albums.length > 0 ? (
        <ul className="prints covers">
          {albums.map((album) => (
            <li key={album.id}>
              <Cover album={album} />
            </li>
          ))}
        </ul>
      ) : (
        <p className="muted">No pictures yet.</p>
      )}
      <a className="button secondary" href="/albums">
        Open the albums
      </a>
    </section>
  );
}

export function HisPage({ him, marriage, life, albums }: HisPageData) {
  return (
    <Page width="wide">
      <nav aria-label="His page">
        <a className="button quiet" href="/chatbot">
          <Icon name="back" />
          Back to chat
        </a>
      </nav>
      <div className="his-page">
        <header>
          <Portrait him={him} />
          <h1>{`${him.name}, ${him.age}`}</h1>
          <p className="muted">{him.occupation}</p>
          <p className="married">{life.married}</p>
        </header>
        <div className="stack">
          <section className="card stack">
            <h2>His story</h2>
            <p className="written">{him.biography}</p>
            <p className="written muted">{him.hobbies}</p>
            <a className="button secondary" href="/edit-husband">
              Edit his profile
            </a>
          </section>
          <section className="card stack">
            <h2>How you met</h2>
            {life.howWeMet ? (
              <p className="written">{life.howWeMet}</p>
            ) : (
              <p className="muted">Tell him how it began, and which dates he must not forget.</p>
            )}
            <a className="button secondary" href="/settings#our-story">
              {life.howWeMet ? "Edit your story" : "Write your story"}
            </a>
          </section>
          <World {...life} marriage={marriage} />
          {life.days.length > 0 && <Days days={life.days} />}
          {albums && <Albums albums={albums} />}
        </div>
      </div>
    </Page>
  );
}
