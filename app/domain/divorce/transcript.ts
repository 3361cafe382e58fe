import type { Zone } from "luxon";
import { MINUTE } from "~/platform/clock";
import type { Media } from "~/platform/database/generated/client";
import { Html, html } from "~/platform/html";
import { zoneNamed } from "~/platform/time-zone";
import type { User } from "../accounts/user";
import { fileName } from "../companions/media";
import type { Context } from "../context";
import { type Attachment, type MessageWithMedia, readWithMedia } from "../messages/store/read";

const MESSAGES_PER_READ = 500;

const STYLE = new Html(`
body { max-width: 42rem; margin: auto; padding: 1rem; background: #faf5ee; color: #2d1428; font: 1rem/1.5 system-ui, sans-serif }
h1 { font: 2rem Georgia, serif }
article { width: fit-content; max-width: 80%; margin-block: .6rem; padding: .5rem .9rem; border-radius: 1rem; background: #fff }
.user { margin-left: auto; background: #4a1c40; color: #fdf6ee }
.system { margin-inline: auto; background: #f2e9e0 }
p { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere }
img, audio { display: block; max-width: 100%; margin-block: .3rem }
`);

export const mediaPath = (media: Pick<Media, "id" | "type">) => `media/${fileName(media)}`;

function attachment(media: Attachment): Html {
  return media.type.startsWith("image/")
    ? html`<img src="${mediaPath(media)}" alt="${media.kind}" loading="lazy">`
    : html`<audio src="${mediaPath(media)}" controls preload="none"></audio>`;
}

/** Writes times as "2026-01-31 18:05". Luxon's formatter would take most of a long export's time. */
const clockIn = (zone: Zone) => (time: Date) =>
  new Date(time.getTime() + zone.offset(time.getTime()) * MINUTE)
    .toISOString()
    .slice(0, 16)
    .replace("T", " ");

/** The conversation as a page that opens anywhere, with the media beside it. */
export async function* transcript({ db, settings }: Context, user: User): AsyncGenerator<string> {
  const companion = await db.companion.findUnique({ where: { userId: user.id } });
  const title = companion ? `Your conversation with ${companion.name}` : "No conversation yet";
  const zone = user.timeZone ?? "UTC";
  yield html`<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${title}</title><style>${STYLE}</style><h1>${title}</h1>
<p>From ${settings.APP_NAME}. His messages were written by an AI. Times are in ${zone}.</p>\n`.markup;
  if (!companion) return;

  const names = { user: "You", husband: companion.name, system: settings.APP_NAME };
  const timeOf = clockIn(zoneNamed(user.timeZone));
  const article = ({ sender, content, createdAt, media }: MessageWithMedia) =>
    html`<article class="${sender}"><small>${names[sender]} · ${timeOf(createdAt)}</small>${media.map(attachment)}<p>${content}</p></article>\n`;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: MessageWithMedia[] = await readWithMedia(db, companion.id, {
      after,
      limit: MESSAGES_PER_READ,
    });
    yield html`${page.filter(({ status }) => status !== "pending").map(article)}`.markup;
    after = page.at(-1)?.id;
  }
}
