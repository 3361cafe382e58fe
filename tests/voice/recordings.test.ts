import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { joinSamples, resample } from "~/services/embedded/speech/samples";
import { spokenStretches } from "~/services/embedded/speech/stretches";
import { markedMp3 } from "~/services/speech/mp3";
import { recordingReader } from "~/services/speech/recordings";
import { cleanTranscript } from "~/services/speech/transcript";
import { fixture, noise, wav } from "./speech-rig";

const reader = recordingReader();
afterAll(() => reader.close());
const read = (file: Uint8Array) => reader.read(file, async (recording) => recording);

const tone = (hertz: number, seconds: number, rate = 16_000) =>
  Float32Array.from({ length: seconds * rate }, (_, at) => 0.5 * Math.sin((2 * Math.PI * hertz * at) / rate));
const peak = (samples: Float32Array) => Math.max(...samples.subarray(100, -100).map(Math.abs));

describe("reading an upload", () => {
  test("long recordings are read two at a time, and a short one does not wait for them", async () => {
    const bytes = wav(noise(20, 0.1));
    const opened = vi.fn(async () => bytes);
    let finish = () => {};
    const finished = new Promise<void>((resolve) => {
      finish = resolve;
    });
    const long = [1, 2, 3, 4].map(() =>
      reader.read({ byteLength: bytes.length, read: opened }, () => finished),
    );
    expect((await read(fixture("roses.webm"))).stretches).toHaveLength(1);
    expect(opened).toHaveBeenCalledTimes(2);
    finish();
    await Promise.all(long);
    expect(opened).toHaveBeenCalledTimes(4);
  });

  test.each([
    ["nothing", Buffer.alloc(0)],
    ["text", Buffer.from("This is not a recording.")],
    ["a picture", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex")],
    ["a header alone", fixture("roses.webm").subarray(0, 60)],
    ["an MP4 that lost its index", fixture("roses.m4a").subarray(0, 9000)],
  ])("refuses %s", async (_, bytes) => {
    await expect(read(bytes)).rejects.toMatchObject({ code: "unreadable_recording" });
  });

  test.each(["roses.webm", "roses-fragmented.mp4", "roses.mp3", "roses.wav"])(
    "keeps what is left of a cut %s",
    async (name) => {
      const whole = fixture(name);
      const recording = await read(whole.subarray(0, whole.length * 0.6));
      expect(recording.seconds).toBeGreaterThan(0.9);
      expect(recording.seconds).toBeLessThan(2.2);
    },
  );

  test("measures the length of a WAV that states none", async () => {
    const file = wav(tone(200, 2));
    file.writeUInt32LE(0xffff_ffff, 40);
    expect((await read(file)).seconds).toBe(2);
  });

  test("refuses a small file that holds more than three minutes", async () => {
    await expect(read(fixture("too-long.webm"))).rejects.toMatchObject({ code: "recording_too_long" });
  });

  test("refuses an MP4 whose index lists hours, without decoding it", async () => {
    const file = Buffer.from(fixture("roses.m4a"));
    file.writeUInt32BE(500_000, file.lastIndexOf("stsz") + 12);
    await expect(read(file)).rejects.toMatchObject({ code: "recording_too_long" });
  });

  test("reads or refuses a damaged file, and reads the next", async () => {
    const names = fc.constantFrom(
      "roses.webm",
      "roses.m4a",
      "roses-opus.ogg",
      "roses-opus.caf",
      "roses-vorbis.ogg",
      "roses.mp3",
    );
    const damage = fc.array(fc.tuple(fc.nat(7000), fc.nat(255)), { minLength: 1, maxLength: 30 });
    await fc.assert(
      fc.asyncProperty(names, damage, async (name, changes) => {
        const file = Buffer.from(fixture(name));
        for (const [at, byte] of changes) file[at] = byte;
        const outcome = await read(file).then(
          () => "read",
          (error) => error.code,
        );
        expect(["read", "unreadable_recording", "recording_too_long"]).toContain(outcome);
      }),
      { seed: 7, numRuns: 15 },
    );
    expect((await read(fixture("roses.webm"))).stretches).toHaveLength(1);
  });
});

describe("finding speech", () => {
  test("finds none in silence, steady noise, a hum or a click", () => {
    const click = new Float32Array(32_000).fill(0.9, 8000, 8050);
    for (const samples of [new Float32Array(32_000), noise(2, 0.2), tone(60, 2), click]) {
      expect(spokenStretches(samples)).toEqual([]);
    }
  });

  test("cuts a long recording at pauses, and loses none of its sound", () => {
    const phrase = joinSamples([tone(200, 2.5), new Float32Array(8000)]);
    const samples = joinSamples(Array(23).fill(phrase));
    const stretches = spokenStretches(samples);
    const sounding = (part: Float32Array) => part.filter(Boolean).length;
    expect(stretches).toHaveLength(3);
    for (const stretch of stretches) {
      expect(stretch.length).toBeLessThanOrEqual(30 * 16_000);
      expect(sounding(stretch.subarray(-800))).toBe(0);
    }
    expect(sounding(joinSamples(stretches))).toBe(sounding(samples));
  });

  test.each([" you", "(wind blowing)", "[BLANK_AUDIO]", "Thanks for watching!", "♪ ♪", "..."])(
    "%s is nothing",
    (heard) => {
      expect(cleanTranscript(heard)).toBe("");
    },
  );

  test.each(["Thank you.", "Thanks for watching the film with me.", "You first."])("%s is kept", (heard) => {
    expect(cleanTranscript(` (sighs) ${heard}`)).toBe(heard);
  });
});

test("resampling keeps speech and drops what would alias", () => {
  expect(peak(resample(tone(1000, 0.2, 44_100), 44_100 / 16_000))).toBeCloseTo(0.5, 1);
  expect(peak(resample(tone(12_000, 0.2, 48_000), 3))).toBeLessThan(0.01);
});

test("joined MP3s have one tag, no summary frame and the sum of their lengths", () => {
  const one = markedMp3([fixture("roses.mp3")]);
  const joined = markedMp3([one.bytes, fixture("roses.mp3")]);
  const text = Buffer.from(joined.bytes).toString("latin1");
  expect(one.seconds).toBeCloseTo(2.9, 0.5);
  expect(joined.seconds).toBeCloseTo(2 * one.seconds);
  expect(text.split("trainedAlgorithmicMedia")).toHaveLength(2);
  expect(text).not.toContain("Info");
});
