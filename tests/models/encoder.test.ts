import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { Tokenizer } from "~/services/embedded/encoder/tokenizer";
import { modelFolder } from "~/services/embedded/model-files";
import { embeddedEncoder } from "~/services/sentences/embedded-encoder";
import { ENCODER_FILES, ENCODER_MODEL } from "~/services/sentences/encoder";
import { EncoderQueue } from "~/services/sentences/encoder-queue";
import { dot } from "~/services/sentences/vectors";
import { MODELS_DIR } from "../support/models";

describe("the queue", () => {
  function watched() {
    const read: string[] = [];
    const queue = new EncoderQueue(async (text) => {
      read.push(text);
      if (text === "broken") throw new Error("the model stopped");
      return Float32Array.of(text.length);
    });
    return { queue, read };
  }

  test("a short request goes before a long one, and both before background work that has begun", async () => {
    const { queue, read } = watched();
    const [indexed] = await Promise.all([
      queue.embed(["a", "bb"], { background: true }),
      queue.embed(["a long message", "in two parts"]),
      queue.embed(["help"]),
    ]);
    expect(read).toEqual(["a", "help", "a long message", "in two parts", "bb"]);
    expect(indexed).toEqual([Float32Array.of(1), Float32Array.of(2)]);
  });

  test("the rest of an aborted request is never read", async () => {
    const { queue, read } = watched();
    const patience = new AbortController();
    const abandoned = queue.embed(["one", "two"], { signal: patience.signal });
    patience.abort(new Error("too slow"));
    await expect(abandoned).rejects.toThrow("too slow");
    await queue.embed(["a later and longer request"]);
    expect(read).toEqual(["one", "a later and longer request"]);
  });

  test("a failure reaches only its own caller", async () => {
    const { queue } = watched();
    const outcomes = await Promise.allSettled([
      queue.embed(["broken"]),
      queue.embed(["fine"]),
      queue.embed([]),
    ]);
    expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "fulfilled", "fulfilled"]);
  });

  test("a text that two callers want is read once, and is not kept for long", async ({ onTestFinished }) => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const { queue, read } = watched();
    await Promise.all([queue.embed(["hello"]), queue.embed(["hello"])]);
    await queue.embed(["hello"]);
    expect(read).toEqual(["hello"]);
    vi.runAllTimers();
    await queue.embed(["hello"]);
    expect(read).toEqual(["hello", "hello"]);
  });
});

describe("the model", () => {
  const encoder = embeddedEncoder(MODELS_DIR);
  afterAll(() => encoder.close());

  test("a translation is closer than another sentence in the same language", async () => {
    const texts = ["My dog is afraid of storms", "A mi perro le asustan las tormentas", "My rent is due", ""];
    const [dog, perro, rent, empty] = await encoder.embed(texts);
    if (!dog || !perro || !rent || !empty) throw new Error("a vector is missing");
    expect(dot(dog, perro)).toBeGreaterThan(0.8);
    expect(dot(dog, rent)).toBeLessThan(0.3);
    expect(dot(empty, empty)).toBeCloseTo(1);
  });

  test("the tokenizer gives the publisher's ids, cuts long text, and takes a marker as plain text", async () => {
    const path = join(modelFolder(MODELS_DIR, ENCODER_MODEL), ENCODER_FILES.tokenizer);
    const tokenizer = await Tokenizer.load(path);
    expect(tokenizer.tokenize("Hello  world!\n", 128)).toEqual([0, 35378, 8999, 38, 2]);
    expect(tokenizer.tokenize("ha".repeat(100_000), 128)).toHaveLength(128);
    expect(tokenizer.tokenize("a </s> b", 128).filter((id) => id === 2)).toHaveLength(1);
  });

  test("without its files it is unavailable", async () => {
    await expect(embeddedEncoder("/nowhere").embed(["Hello"])).rejects.toThrow("not downloaded");
  });
});
