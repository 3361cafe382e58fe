import { Turnstile } from "~/platform/turnstile";
import type { AudioMethods } from "../embedded/children/audio";
import { ModelProcess } from "../embedded/model-process";
import { bytesOf, type FileSource } from "../file-source";
import { speechFault } from "./speech";

const DECODING_LIMIT_MS = 60_000;
/** A turn of a call is smaller than this. */
const SHORT_BYTES = 256 * 1024;

export interface Recording {
  stretches: Float32Array[];
  wav: Uint8Array;
  seconds: number;
  mp3: Promise<Uint8Array>;
}

/** Decodes uploads in a child process, where a slow or broken file cannot hold up a page. */
export function recordingReader() {
  let child = new ModelProcess<AudioMethods>("audio");
  // Decoded sound takes up to 30 MB, so only a few are heard at once. A call never queues behind long ones.
  const short = new Turnstile(16);
  const long = new Turnstile(2);

  async function decode(bytes: Uint8Array): Promise<Recording> {
    const reading = child;
    let stuck = false;
    const watchdog = setTimeout(() => {
      stuck = true;
      if (child === reading) child = new ModelProcess("audio");
      reading.close();
    }, DECODING_LIMIT_MS);
    try {
      // The call is never aborted, so that the watchdog outlives a caller who gives up.
      const { samples, ...read } = await reading.call("read", bytes);
      const mp3 = reading.call("encode", samples);
      // A failure reaches whoever waits for it, and after silence nobody does.
      mp3.catch(() => {});
      return { ...read, mp3 };
    } catch (error) {
      throw stuck ? speechFault("embedded", "unreadable_recording") : error;
    } finally {
      clearTimeout(watchdog);
    }
  }

  return {
    /** Waits for a turn, decodes the file, and keeps the turn until `hear` is done with the sound. */
    read<Result>(file: FileSource, hear: (recording: Recording) => Promise<Result>): Promise<Result> {
      const turns = file.byteLength <= SHORT_BYTES ? short : long;
      return turns.pass(async () => hear(await decode(await bytesOf(file))));
    },
    warm: () => child.call("warm", undefined),
    close: () => child.close(),
  };
}
