import { DateTime } from "luxon";
import type { Media } from "~/platform/database/generated/client";
import { Html, html } from "~/platform/html";
import type { User } from "../accounts/user";
import { fileName } from "../companions/media";
import type { Context } from "../context";
import { type Attachment, readWithMedia } from "../messages/store/read";

const MESSAGES_PER_READ = 200;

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
  for (let after = 0; ; ) {
    const messages = await readWithMedia(db, companion.id, { after, limit: MESSAGES_PER_READ });
    if (messages.length === 0) return;
    for (const { id, sender, content, status, createdAt, media } of messages) {
      after = id;
      if (status === "pending") continue;
      const time = DateTime.fromJSDate(createdAt, { zone }).toFormat("yyyy-MM-dd HH:mm");
      yield html`<article class="${sender}"><small>${names[sender]} · ${time}</small>${media.map(attachment)}<p>${content}</p></article>\n`
        .markup;
    }
  }
}
