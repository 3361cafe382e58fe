import { randomBytes } from "node:crypto";
import express, { type Response } from "express";
import { z } from "zod";
import { VOICES } from "~/services/speech/catalogue";
import { listenOnLoopback, type Sandbox } from "./sandbox";

const MODELS: Record<string, number> = { eleven_flash_v2_5: 40_000, eleven_multilingual_v2: 10_000 };
const CHARACTERS_A_SECOND = 15;

const SpeechRequest = z.object({
  text: z.string().min(1),
  model_id: z.string(),
  language_code: z.string().length(2).optional(),
});
const Description = z.string().min(20).max(1000);
const DesignRequest = z.union([
  z.object({ voice_description: Description, text: z.string().min(100).max(1000) }),
  z.object({ voice_description: Description, auto_generate_text: z.literal(true) }),
]);
const SaveRequest = z.object({
  voice_name: z.string().min(1),
  voice_description: Description,
  generated_voice_id: z.string(),
});
const VoicesQuery = z.object({
  page_size: z.coerce.number().min(1).max(100).default(10),
  next_page_token: z.coerce.number().default(0),
});

/** Silence as long as the text would take, in 44.1 kHz frames, behind an encoder's tag and summary frame. */
function silentMp3(text: string): Buffer {
  const frame = Buffer.concat([Buffer.from([0xff, 0xfb, 0x50, 0xc0])], 208);
  const summary = Buffer.from(frame);
  summary.write("Info", 21);
  const frames = Math.ceil(((text.length / CHARACTERS_A_SECOND) * 44_100) / 1152);
  return Buffer.concat([Buffer.from("ID3\x04\0\0\0\0\0\0", "latin1"), summary, ...Array(frames).fill(frame)]);
}

const refuse = (response: Response, http: number, status: string) =>
  response.status(http).json({ detail: { status, message: status.replaceAll("_", " ") } });
const malformed = (response: Response) =>
  response.status(422).json({ detail: [{ loc: ["body"], msg: "invalid", type: "value_error" }] });
const newId = () => randomBytes(10).toString("hex");

/** For tests only: it speaks silence, and hears what the test tells it to. */
export async function startElevenLabsSandbox() {
  const apiKey = `sk_${newId()}`;
  const previews = new Set<string>();
  const account = {
    /** Names by voice id. */
    voices: new Map(VOICES.map(({ name }) => [newId(), name])),
    spoken: [] as { voice: string; text: string }[],
    /** The language code of each request to speak or to hear. */
    languages: [] as unknown[],
    recordings: [] as Uint8Array[],
    /** What the next recordings say. The last one stays. */
    transcripts: ["Hello, love."],
    /** Answers the next requests, one each, in place of the real thing. A null lets its request through. */
    faults: [] as ({ http: number; status: string; retryAfter?: string } | null)[],
  };

  const api = express().use(express.json());
  api.use((request, response, next) => {
    if (request.get("xi-api-key") !== apiKey) return refuse(response, 401, "invalid_api_key");
    const fault = account.faults.shift();
    if (fault?.retryAfter) response.set("retry-after", fault.retryAfter);
    return fault ? refuse(response, fault.http, fault.status) : next();
  });

  api.get("/v2/voices", (request, response) => {
    const query = VoicesQuery.safeParse(request.query).data;
    if (!query) return malformed(response);
    const end = query.next_page_token + query.page_size;
    const voices = [...account.voices]
      .slice(query.next_page_token, end)
      .map(([voice_id, name]) => ({ voice_id, name }));
    const has_more = end < account.voices.size;
    response.json({
      voices,
      has_more,
      total_count: account.voices.size,
      next_page_token: has_more ? String(end) : null,
    });
  });

  api.post("/v1/text-to-speech/:id", (request, response) => {
    const body = SpeechRequest.safeParse(request.body).data;
    const voice = account.voices.get(request.params.id);
    if (!body || !/^mp3_44100_(32|64|96|128)$/.test(String(request.query.output_format)))
      return malformed(response);
    if (!voice) return refuse(response, 400, "voice_not_found");
    const limit = MODELS[body.model_id];
    if (!limit) return refuse(response, 400, "model_not_found");
    if (body.text.length > limit) return refuse(response, 400, "max_character_limit_exceeded");
    if (body.language_code && body.model_id !== "eleven_flash_v2_5")
      return refuse(response, 400, "unsupported_language");
    account.languages.push(body.language_code);
    account.spoken.push({ voice, text: body.text });
    response.type("audio/mpeg").send(silentMp3(body.text));
  });

  api.post(
    "/v1/speech-to-text",
    express.raw({ type: "multipart/form-data", limit: "50mb" }),
    async (request, response) => {
      const headers = { "content-type": request.get("content-type") ?? "" };
      const form = await new globalThis.Response(request.body, { headers }).formData().catch(() => undefined);
      const file = form?.get("file");
      if (!(file instanceof Blob) || form?.get("model_id") !== "scribe_v2") return malformed(response);
      account.languages.push(form.get("language_code") ?? undefined);
      account.recordings.push(new Uint8Array(await file.arrayBuffer()));
      const said = account.transcripts.length > 1 ? account.transcripts.shift() : account.transcripts[0];
      const text = form.get("tag_audio_events") === "false" ? said : `(breathes) ${said}`;
      response.json({ language_code: "eng", language_probability: 1, text, words: [] });
    },
  );

  api.post("/v1/text-to-voice/design", (request, response) => {
    if (!DesignRequest.safeParse(request.body).success) return malformed(response);
    const text = "A sample of the voice.";
    const made = [newId(), newId(), newId()];
    for (const id of made) previews.add(id);
    const audio_base_64 = silentMp3(text).toString("base64");
    response.json({
      text,
      previews: made.map((generated_voice_id) => ({ generated_voice_id, audio_base_64 })),
    });
  });

  api.post("/v1/text-to-voice", (request, response) => {
    const body = SaveRequest.safeParse(request.body).data;
    if (!body) return malformed(response);
    if (!previews.delete(body.generated_voice_id)) return refuse(response, 400, "voice_not_found");
    const voice_id = newId();
    account.voices.set(voice_id, body.voice_name);
    response.json({ voice_id, name: body.voice_name, category: "generated" });
  });

  api.delete("/v1/voices/:id", (request, response) =>
    account.voices.delete(request.params.id)
      ? response.json({ status: "ok" })
      : refuse(response, 400, "voice_not_found"),
  );

  const { url, close } = await listenOnLoopback(api);
  const sandbox = { env: { ELEVENLABS_API_KEY: apiKey, ELEVENLABS_API_URL: url }, close } satisfies Sandbox;
  return { ...sandbox, account };
}
