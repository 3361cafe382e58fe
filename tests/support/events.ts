import { createParser } from "eventsource-parser";

/** Watches a chat as the page's script does. */
export async function watch(visitor, headers = {}) {
  const stop = new AbortController();
  const response = await visitor.fetch("/chatbot/events", { headers, signal: stop.signal });
  const seen = { response, text: "", texts: [], pages: [], ended: false, close: () => stop.abort() };
  const parser = createParser({
    onEvent({ event, data, id }) {
      const update = JSON.parse(data);
      if (event === "ping") return;
      if (event === "page") {
        seen.pages.push({ ...update, version: id });
        return void seen.onPage?.(update);
      }
      seen.text = seen.text.slice(0, update.from) + update.text;
      seen.texts.push(seen.text);
      seen.onText?.(seen.text);
    },
  });
  (async () => {
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) parser.feed(chunk);
  })()
    .catch(() => {})
    .finally(() => {
      seen.ended = true;
    });
  return seen;
}
