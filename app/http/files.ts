import type { AppLoadContext } from "@remix-run/node";

/** Answers `Range`, without which Safari plays no audio. */
export function fileResponse(
  request: Request,
  file: { bytes: Uint8Array; type: string },
  downloadAs?: string,
) {
  const { bytes, type } = file;
  const size = bytes.length;
  const headers = new Headers({ "Content-Type": type, "Accept-Ranges": "bytes" });
  if (downloadAs) headers.set("Content-Disposition", `attachment; filename="${downloadAs}"`);

  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(request.headers.get("Range") ?? "") ?? [];
  const start = first ? Number(first) : last ? Math.max(0, size - Number(last)) : 0;
  const end = first && last ? Math.min(Number(last) + 1, size) : size;
  if (start >= end)
    return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${size}` } });

  const partial = Boolean(first || last);
  if (partial) headers.set("Content-Range", `bytes ${start}-${end - 1}/${size}`);
  headers.set("Content-Length", String(end - start));
  return new Response(bytes.subarray(start, end) as Uint8Array<ArrayBuffer>, {
    status: partial ? 206 : 200,
    headers,
  });
}

/** Remix writes a body as fast as it is made, so a long download to a slow phone would pile up in memory. */
export function atReadersPace({ drained }: Pick<AppLoadContext, "drained">, body: AsyncIterable<Uint8Array>) {
  const chunks = body[Symbol.asyncIterator]();
  return new ReadableStream<Uint8Array>({
    async pull(controller) {
      await drained();
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await chunks.return?.()),
  });
}
