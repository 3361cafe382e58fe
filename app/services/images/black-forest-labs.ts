import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { MINUTE } from "~/platform/clock";
import { fetchProvider, ProviderError } from "../provider-error";
import { bodyOf, downloadPicture, readAnswer, statusError } from "./answers";
import type { ImageModel } from "./image-model";

const PROVIDER = "Black Forest Labs";
const RUNNING = ["Pending", "Reasoning", "Generating"];
const REFUSED = ["Request Moderated", "Content Moderated"];
/** The region that is polled may not have heard of a new task yet. */
const UNKNOWN_AT_FIRST_MS = 10_000;
const SAFETY_TOLERANCE = { usual: 2, mature: 5 };

const Submitted = z.object({ polling_url: z.url() });
const Task = z.object({ status: z.string(), result: z.object({ sample: z.url().optional() }).nullish() });
const Credits = z.object({ credits: z.number() });

interface Options {
  apiKey: string;
  apiUrl: string;
  model: string;
  patienceMs?: number;
}

/** Plain HTTP: the SDK reports a refusal as a timeout, and sends the key to the download host. */
export function blackForestLabs({ apiKey, apiUrl, model, patienceMs = 4 * MINUTE }: Options): ImageModel {
  const headers = { "x-key": apiKey };

  /** The task is already paid for, so a passing fault only means asking again. */
  async function poll(url: string, isNew: boolean, signal?: AbortSignal) {
    const response = await fetchProvider(PROVIDER, url, { headers, signal }).catch(() => undefined);
    signal?.throwIfAborted();
    if (!response) return undefined;
    const task = await bodyOf(response, Task);
    if (isNew && response.status === 404) return undefined;
    const failure = statusError(PROVIDER, response.status);
    if (task || response.ok || failure.reason === "unavailable") return task;
    throw failure;
  }

  async function awaitSample(url: string, signal?: AbortSignal): Promise<string> {
    const start = performance.now();
    for (let wait = 50; performance.now() < start + patienceMs; wait = Math.min(wait * 2, 1000)) {
      await sleep(wait, undefined, { signal });
      const task = await poll(url, performance.now() < start + UNKNOWN_AT_FIRST_MS, signal);
      if (!task || RUNNING.includes(task.status)) continue;
      if (task.status === "Ready" && task.result?.sample) return task.result.sample;
      const reason = REFUSED.includes(task.status) ? "refused" : "unavailable";
      throw new ProviderError(PROVIDER, reason, task.status, task.status);
    }
    throw new ProviderError(PROVIDER, "timeout", "the picture was not ready in time");
  }

  return {
    provider: PROVIDER,

    async generate({ prompt, seed, reference, mature, signal }) {
      const response = await fetchProvider(PROVIDER, `${apiUrl}/v1/${model}`, {
        method: "POST",
        headers: { ...headers, "content-type": "application/json" },
        body: JSON.stringify({
          prompt,
          seed,
          // Just under one megapixel, the unit that pictures are priced in.
          width: 896,
          height: 1120,
          output_format: "jpeg",
          safety_tolerance: mature ? SAFETY_TOLERANCE.mature : SAFETY_TOLERANCE.usual,
          input_image: reference && Buffer.from(reference).toString("base64"),
        }),
        signal,
      });
      const { polling_url } = await readAnswer(PROVIDER, response, Submitted);
      return downloadPicture(PROVIDER, await awaitSample(polling_url, signal), signal);
    },

    async check() {
      try {
        const response = await fetchProvider(PROVIDER, `${apiUrl}/v1/credits`, { headers });
        const { credits } = await readAnswer(PROVIDER, response, Credits);
        return credits > 0 ? [] : [`${PROVIDER} has no credits left. Add some in its dashboard.`];
      } catch (error) {
        const setting =
          error instanceof ProviderError && error.reason === "key" ? "BFL_API_KEY" : "BFL_API_URL";
        return [`${(error as Error).message}. Check ${setting}.`];
      }
    },
  };
}
