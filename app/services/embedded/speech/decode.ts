import { decodeChunked } from "audio-decode";
import audioType from "audio-type";
import { isSpeechFault, MAX_RECORDING_SECONDS, speechFault } from "../../speech/speech";
import { decodeOpusCaf } from "./caf";
import { joinSamples, resample } from "./samples";
import { HEARING_RATE } from "./stretches";

/** What browsers and phones record. The library's other decoders stay away from uploads. */
const FORMATS = ["webm", "m4a", "aac", "opus", "oga", "mp3", "wav", "flac", "amr", "caf"] as const;

/** A recorder that is stopped at the limit runs a moment over. */
const LONGEST_SECONDS = MAX_RECORDING_SECONDS + 2;
const MOST_MP4_FRAMES = LONGEST_SECONDS * 100;
const CHUNK_BYTES = 16_384;

async function* chunksOf(bytes: Uint8Array) {
  // Copies: the decoders read a view's whole buffer.
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    yield new Uint8Array(bytes.subarray(at, at + CHUNK_BYTES));
}

/** An MP4 whose index comes last is decoded in one go, so hours of sound must be refused from that index. */
function indexesTooMuch(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const sizes = file.lastIndexOf("stsz");
  const indexComesLast = file.indexOf("mdat") < file.indexOf("moov");
  return indexComesLast && sizes >= 0 && file.readUInt32BE(sizes + 12) > MOST_MP4_FRAMES;
}

function mixToMono([first = new Float32Array(), ...others]: Float32Array[]): Float32Array {
  const mono = first.slice();
  for (const channel of others) {
    for (let at = 0; at < mono.length; at++) mono[at] = (mono[at] ?? 0) + (channel[at] ?? 0);
  }
  return others.length === 0 ? mono : mono.map((sum) => sum / (others.length + 1));
}

async function decodeSamples(bytes: Uint8Array): Promise<Float32Array> {
  const type = audioType(new Uint8Array(bytes.subarray(0, CHUNK_BYTES)));
  const format = FORMATS.find((known) => known === (type === "mkv" ? "webm" : type));
  if (!format) throw new Error("unknown format");
  if (format === "m4a" && indexesTooMuch(bytes)) throw speechFault("embedded", "recording_too_long");
  const parts: Float32Array[] = [];
  let seconds = 0;
  let rate = 0;
  const sound = format === "caf" ? decodeOpusCaf(bytes) : decodeChunked(chunksOf(bytes), format);
  // Counted while decoding: browsers state no duration, or a wrong one.
  for await (const { channelData, sampleRate } of sound) {
    if (!(sampleRate >= 8000 && sampleRate <= 192_000)) throw new Error("impossible sample rate");
    seconds += (channelData[0]?.length ?? 0) / sampleRate;
    if (seconds > LONGEST_SECONDS) throw speechFault("embedded", "recording_too_long");
    parts.push(mixToMono(channelData));
    rate = sampleRate;
  }
  if (seconds === 0) throw new Error("no sound");
  const samples = resample(joinSamples(parts), rate / HEARING_RATE);
  // A float WAV can hold anything, and the MP3 encoder aborts on what is not a number.
  for (let at = 0; at < samples.length; at++) samples[at] = Math.max(-1, Math.min(1, samples[at] || 0));
  return samples;
}

/** Mono samples at the hearing rate. A file that was cut short gives the sound that it still holds. */
export async function decodeRecording(bytes: Uint8Array): Promise<Float32Array> {
  try {
    return await decodeSamples(bytes);
  } catch (error) {
    throw isSpeechFault(error, "recording_too_long")
      ? error
      : speechFault("embedded", "unreadable_recording");
  }
}
