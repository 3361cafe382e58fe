import type { Formatted } from "~/domain/messages/view";

// The colours of his bubble in base.css.
const STYLE = `
:root { color-scheme: light dark; background: #fffdfa; color: #2d1428 }
@media (prefers-color-scheme: dark) { :root { background: #281624; color: #f7ede6 } }
body { display: flex; flex-direction: column-reverse; max-height: 100vh; margin: 0; overflow: auto; font: 1rem/1.45 system-ui, sans-serif }
p { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere }`;

const escaped = (text: string) => text.replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Turns the growing text of a reply into HTML that can only be appended to. */
export function replyFrame(nonce: string) {
  let shown = "";
  let restarts = 0;

  return {
    // Safari paints nothing until it has some 200 characters of text, which these invisible ones supply.
    start: `<!DOCTYPE html><html lang="en"><title>His reply</title><style nonce="${nonce}">${STYLE}</style><p>${"\u200b".repeat(300)}`,
    show({ text, marks = [] }: Formatted): string {
      let html = "";
      if (!text.startsWith(shown)) {
        const hideEarlier = `<style nonce="${nonce}">p:nth-of-type(${++restarts}) { display: none }</style>`;
        html = `</p>${hideEarlier}<p>`;
        shown = "";
      }
      let at = shown.length;
      for (const [from, to, style] of marks) {
        if (to <= at) continue;
        html += `${escaped(text.slice(at, from))}<${style}>${escaped(text.slice(Math.max(at, from), to))}</${style}>`;
        at = to;
      }
      shown = text;
      return html + escaped(text.slice(at));
    },
  };
}
