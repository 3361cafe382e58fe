import type { AlbumView, PictureView } from "~/domain/albums/view";
import { Alert } from "../alert";
import { Button, PostForm } from "../form";
import { Icon } from "../icon";
import { Heading, Page } from "../page";
import { Frame } from "./frame";
import { KeepCurrent } from "./keep-current";

const count = ({ pictures }: AlbumView, state: PictureView["state"]) =>
  pictures.filter((picture) => picture.state === state).length;

const pictures = (amount: number) => (amount === 1 ? "1 picture" : `${amount} pictures`);

function Progress({ album }: { album: AlbumView }) {
  const total = album.pictures.length;
  const [pending, delivered, refused, failed] = [
    count(album, "pending"),
    count(album, "delivered"),
    count(album, "refused"),
    count(album, "failed"),
  ];
  if (pending > 0) {
    return (
      <div className="album-progress">
        <progress max={total} value={total - pending} aria-label="Pictures made" />
        <p>
          {album.single ? "It is being made." : `${delivered} of ${total} ready.`} You can leave this page and
          come back.
        </p>
      </div>
    );
  }
  if (delivered === total) return <p className="visually-hidden">Finished.</p>;
  return (
    <div className="stack centered">
      <Alert>
        {refused > 0 && `The picture service refused ${pictures(refused)}. `}
        {failed > 0 && `${pictures(failed)} could not be made. `}
        {delivered > 0 ? "Making the rest costs you nothing." : "Nothing was counted against your plan."}
      </Alert>
      {!album.single && (
        <PostForm intent="complete">
          <Button>Make the missing pictures</Button>
        </PostForm>
      )}
    </div>
  );
}

function Actions({ album }: { album: AlbumView }) {
  const { id, single } = album;
  const delivered = count(album, "delivered");
  if (count(album, "pending") > 0) return null;
  return (
    <>
      {!single && delivered > 0 && (
        <a className="button secondary" href={`/albums/${id}/download`}>
          Download all
        </a>
      )}
      <a className="button quiet" href={`/albums/${id}/delete`}>
        Delete
      </a>
    </>
  );
}

function Print({ picture, name, single }: { picture: PictureView; name: string; single: boolean }) {
  const { caption, mediaId } = picture;
  const frame = (
    <Frame
      picture={picture}
      large={single}
      alt={single ? `An AI picture of ${name}` : `An AI picture of ${name}: ${caption}`}
    />
  );
  return (
    <figure>
      {mediaId ? <a href={`/pictures/${mediaId}?album`}>{frame}</a> : frame}
      <figcaption>
        <span>{caption}</span>
        {mediaId && (
          <a
            className="icon-button download"
            href={`/media/${mediaId}?download`}
            aria-label={`Download: ${caption}`}
          >
            <Icon name="send" />
          </a>
        )}
      </figcaption>
    </figure>
  );
}

export function Album({ album, name }: { album: AlbumView; name: string }) {
  return (
    <Page width={album.single ? "narrow" : "wide"}>
      <nav className="row album-ways" aria-label="Albums">
        <a className="button quiet" href="/albums">
          <Icon name="back" />
          Albums
        </a>
        <a className="button quiet" href="/chatbot">
          Back to chat
        </a>
      </nav>
      <Heading title={album.title}>{album.day} · AI-generated</Heading>
      <div id="progress" data-live aria-live="polite">
        <Progress album={album} />
      </div>
      <ul className={album.single ? "prints single" : "prints"}>
        {album.pictures.map((picture) => (
          <li key={picture.id} id={`picture-${picture.id}`} data-live>
            <Print picture={picture} name={name} single={album.single} />
          </li>
        ))}
      </ul>
      <div id="actions" data-live className="row album-links">
        <Actions album={album} />
      </div>
      {count(album, "pending") > 0 && <KeepCurrent />}
    </Page>
  );
}
