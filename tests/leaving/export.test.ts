import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { get } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { strFromU8, unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { storeMedia } from "~/domain/companions/media";
import { keyOf } from "~/domain/memory/turn-table";
import { spouse } from "../support/people";
import { sharedApp } from "../support/shared-app";

const app = sharedApp();

async function exported(visitor) {
  const files = unzipSync(new Uint8Array(await (await visitor.fetch("/export")).arrayBuffer()));
  return { data: JSON.parse(strFromU8(files["data.json"])), transcript: strFromU8(files["transcript.html"]) };
}

async function withChat(count, createdAt = () => app.clock.now()) {
  const { db } = app.ctx;
  const visitor = await spouse(app);
  const companionId = visitor.companion.id;
  const row = (_, n) => ({ companionId, sender: "user", content: `<${n}>`, createdAt: createdAt(n) });
  const messages = await db.message.createManyAndReturn({ data: Array.from({ length: count }, row) });
  const through = messages.at(-1).id;
  const index = await db.memoryIndex.create({
    data: { companionId, indexedThrough: through, embeddedThrough: through },
  });
  const entry = Uint8Array.of(1, 2, 255);
  await db.memoryTurn.createMany({
    data: messages.map(({ id }) => ({ id: Number(keyOf(index.id, id)), messageId: id, entry })),
  });
  return Object.assign(visitor, { ids: messages.map(({ id }) => id) });
}

test.each([1000, 1201])(
  "a chat of %d comes out whole and in order, without its neighbours'",
  async (count) => {
    const [, robin] = [await withChat(3), await withChat(count), await withChat(3)];
    const { data, transcript } = await exported(robin);
    expect(data.Message.map(({ id }) => id)).toEqual(robin.ids);
    expect(data.MemoryTurn.map(({ messageId }) => messageId)).toEqual(robin.ids);
    expect(data.MemoryTurn[0]).toEqual({
      id: expect.any(Number),
      messageId: robin.ids[0],
      entry: "AQL/",
      passages: null,
      vector: null,
    });
    expect(data.User).toMatchObject([{ createdAt: robin.user.createdAt.toISOString(), nsfwEnabled: false }]);
    expect([...transcript.matchAll(/<p>&#60;(\d+)/g)].map(([, n]) => Number(n))).toEqual(
      robin.ids.map((_, n) => n),
    );
  },
);

test("the transcript's times are the user's, on both sides of a change of the clocks", async () => {
  const times = ["2026-03-08T06:59:00Z", "2026-03-08T07:00:00Z"];
  const { transcript } = await exported(await withChat(2, (n) => new Date(times[n])));
  expect(transcript).toMatch(/You · 2026-03-08 01:59.*You · 2026-03-08 03:00/s);
});

test("files are read only as fast as the download is", async () => {
  const FILES = 40;
  const robin = await spouse(app);
  const file = { bytes: randomBytes(2 ** 20), type: "image/jpeg" };
  for (let n = 0; n < FILES; n++) await storeMedia(app.ctx, { userId: robin.user.id, kind: "photo" }, file);
  const { files } = app.ctx;
  const read = vi.fn((key) => files.get(key));
  app.ctx.files = { ...files, get: read };
  const [response] = await once(
    get(`${app.url}/export`, { headers: { ...robin.headers, Cookie: robin.cookieHeader } }),
    "response",
  );
  await sleep(1500);
  expect(read.mock.calls.length).toBeLessThan(FILES);
  expect(Object.keys(unzipSync(await buffer(response)))).toHaveLength(FILES + 2);
  app.ctx.files = files;
});
