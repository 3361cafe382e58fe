import { Sheet } from "../page";

interface PicturePageProps {
  id: string;
  title: string;
  width?: number;
  height?: number;
  closeTo: string;
}

export function PicturePage({ id, title, width, height, closeTo }: PicturePageProps) {
  return (
    <Sheet title={title} closeTo={closeTo} width="medium">
      <img className="whole-picture" src={`/media/${id}`} width={width} height={height} alt={title} />
      <div className="row picture-ways">
        <a className="button secondary" href={`/media/${id}?download`}>
          Download
        </a>
        <a className="button" href={closeTo}>
          Close
        </a>
      </div>
    </Sheet>
  );
}
