import type { AlbumView, Offer } from "~/domain/albums/view";
import { Alert } from "../alert";
import { Icon } from "../icon";
import { Heading, Page } from "../page";
import { Frame } from "./frame";
import { KeepCurrent } from "./keep-current";

interface GalleryProps {
  name: string;
  offer: Offer;
  albums: AlbumView[];
  page: number;
  hasOlder: boolean;
}

const isUnderWay = ({ pictures }: AlbumView) => pictures.some(({ state }) => state === "pending");

export function Cover({ album }: { album: AlbumView }) {
  const { id, title, single, day, pictures } = album;
  const ready = pictures.filter(({ state }) => state === "delivered");
  const cover = ready[0] ?? pictures.at(-1);
  const size =
    ready.length === pictures.length
      ? `${ready.length} pictures`
      : `${ready.length} of ${pictures.length} ready`;
  return (
    <a
      href={`/albums/${id}`}
      className={single ? "cover" : "cover pile"}
      data-pending={isUnderWay(album) || undefined}
    >
      {cover && <Frame picture={cover} alt="" />}
      <strong>{single ? "From your chat" : title}</strong>
      <span className="muted small">{single ? day : `${size} · ${day}`}</span>
    </a>
  );
}

export function Gallery({ name, offer, albums, page, hasOlder }: GalleryProps) {
  return (
    <Page width="wide">
      <nav className="row album-ways" aria-label="Albums">
        <a className="button quiet" href="/chatbot">
          <Icon name="back" />
          Back to chat
        </a>
      </nav>
      <Heading title="Albums">AI pictures of {name}, yours to keep.</Heading>
      <div className="row album-links">
        {offer.state === "coming-soon" ? (
          <Alert>{offer.text}</Alert>
        ) : (
          <>
            <a className="button" href="/albums/new">
              Generate Photo Album
            </a>
            <a className="button secondary" href="/albums/picture">
              Ask for a Picture
            </a>
          </>
        )}
      </div>
      {albums.length > 0 ? (
        <ul className="prints covers">
          {albums.map((album) => (
            <li key={album.id} id={`album-${album.id}`} data-live>
              <Cover album={album} />
            </li>
          ))}
        </ul>
      ) : (
        offer.state !== "coming-soon" && <p className="muted centered">Nothing here yet. {offer.text}</p>
      )}
      <div className="row album-links">
        {page > 1 && (
          <a className="button quiet" href={`/albums?page=${page - 1}`}>
            Newer
          </a>
        )}
        {hasOlder && (
          <a className="button quiet" href={`/albums?page=${page + 1}`}>
            Older
          </a>
        )}
      </div>
      {albums.some(isUnderWay) && <KeepCurrent />}
    </Page>
  );
}
