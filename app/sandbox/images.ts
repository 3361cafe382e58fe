import { randomUUID } from "node:crypto";
import express, { type Request, type Response } from "express";
import sharp from "sharp";
import { z } from "zod";
import { listenOnLoopback, type Sandbox } from "./sandbox";

const KEY = "sandbox-image-key";
const MODEL = "sandbox-image";

/** What becomes of one request. With a promise, the picture is in progress until that settles. */
type Outcome = "deliver" | "refuse-prompt" | "refuse-picture" | "busy" | "no-credit" | "error" | "garbage";

interface SeenRequest {
  prompt: string;
  seed?: number;
  reference?: Buffer;
  safetyTolerance?: number;
}

export interface ImagesSandbox extends Sandbox {
  requests: SeenRequest[];
  /** The outcomes of the next requests, in order. Once it is empty, pictures are delivered. */
  script: (Outcome | Promise<Outcome>)[];
  /** Paints what is delivered: by default a plain colour that follows the seed. */
  paint(request: SeenRequest): Promise<Buffer>;
}

const side = z.int().min(64).multipleOf(16);
const FluxRequest = z
  .strictObject({
    prompt: z.string().min(1),
    seed: z.int().optional(),
    width: side,
    height: side,
    output_format: z.enum(["jpeg", "png"]),
    safety_tolerance: z.int().min(0).max(5).default(2),
    input_image: z.base64().optional(),
  })
  .refine(({ width, height }) => width * height <= 4_000_000);

const OpenAiRequest = z.strictObject({
  model: z.literal(MODEL),
  prompt: z.string().min(1),
  size: z.enum(["1024x1024", "1024x1536", "1536x1024"]),
  n: z.coerce.number().int().min(1),
  seed: z.coerce.number().int().optional(),
  image: z.instanceof(Blob).optional(),
});

const FLUX_STATUS: Partial<Record<Outcome, string>> = {
  "refuse-prompt": "Request Moderated",
  "refuse-picture": "Content Moderated",
  error: "Error",
};

function plainColour({ seed = 0 }: SeenRequest): Promise<Buffer> {
  const background = `hsl(${seed % 360}, 35%, 60%)`;
  return sharp({ create: { width: 128, height: 160, channels: 3, background } })
    .jpeg()
    .toBuffer();
}

/**
 * For tests only. "openai" is as strict as OpenAI, which takes no seed and answers in base64;
 * "open-server" takes a seed and answers with a URL, as self-hosted servers do.
 */
export async function startImagesSandbox(
  protocol: "bfl" | "openai" | "open-server" = "bfl",
): Promise<ImagesSandbox> {
  const app = express().use(
    express.json({ limit: "20mb" }),
    express.raw({ type: "multipart/*", limit: "20mb" }),
  );
  const { url, close } = await listenOnLoopback(app);
  const tasks = new Map<string, { request: SeenRequest; polls: number; outcome?: Outcome }>();
  const sandbox: ImagesSandbox = {
    env:
      protocol === "bfl"
        ? { BFL_API_KEY: KEY, BFL_API_URL: url }
        : { IMAGE_API_KEY: KEY, IMAGE_BASE_URL: `${url}/v1`, IMAGE_MODEL: MODEL },
    requests: [],
    script: [],
    paint: plainColour,
    close,
  };

  function accept(request: SeenRequest) {
    const id = randomUUID();
    const task = { request, polls: 0, outcome: undefined as Outcome | undefined };
    const next = sandbox.script.shift() ?? "deliver";
    sandbox.requests.push(request);
    tasks.set(id, task);
    return { id, next, settled: Promise.resolve(next).then((outcome) => (task.outcome = outcome)) };
  }

  const bytesOf = async (id: string) => {
    const task = tasks.get(id);
    return task && task.outcome !== "garbage"
      ? sandbox.paint(task.request)
      : Buffer.from("<html>Oops</html>");
  };

  app.get("/delivery/:id", async (request, response) => {
    if (request.get("x-key") || request.get("authorization")) return response.sendStatus(400);
    response.type("jpeg").send(await bytesOf(request.params.id));
  });

  app.use((request, response, next) => {
    if (protocol === "bfl" ? request.get("x-key") === KEY : request.get("authorization") === `Bearer ${KEY}`)
      next();
    else response.status(protocol === "bfl" ? 403 : 401).json({ detail: "Not authenticated" });
  });

  function submitToFlux(request: Request, response: Response) {
    const { data, error } = FluxRequest.safeParse(request.body);
    if (!data) return response.status(422).json({ detail: error.issues });
    const reference = data.input_image ? Buffer.from(data.input_image, "base64") : undefined;
    const { id, next } = accept({
      prompt: data.prompt,
      seed: data.seed,
      reference,
      safetyTolerance: data.safety_tolerance,
    });
    if (next === "busy") return response.status(429).json({ detail: "Too many active tasks" });
    if (next === "no-credit") return response.status(402).json({ detail: "Insufficient credits" });
    response.json({ id, polling_url: `${url}/region/v1/get_result?id=${id}` });
  }

  function reportOnFlux(request: Request, response: Response) {
    const id = String(request.query.id);
    const task = tasks.get(id);
    // As the service may, it denies the first poll.
    if (!task || task.polls++ === 0) return response.status(404).json({ id, status: "Task not found" });
    if (!task.outcome) {
      return response.json({ id, status: task.polls === 2 ? "Pending" : "Generating", result: null });
    }
    const status = FLUX_STATUS[task.outcome];
    response.json({
      id,
      status: status ?? "Ready",
      result: status ? null : { sample: `${url}/delivery/${id}` },
    });
  }

  async function submitToOpenAi(request: Request, response: Response) {
    const fail = (status: number, code: string, param?: string) =>
      response.status(status).json({ error: { code, param } });
    const editing = request.path.endsWith("/edits");
    const { data } = OpenAiRequest.safeParse(editing ? await formOf(request) : request.body);
    if (!data || editing !== Boolean(data.image)) return fail(400, "invalid_value");
    if (protocol === "openai" && data.seed !== undefined) return fail(400, "unknown_parameter", "seed");
    const reference = data.image && Buffer.from(await data.image.arrayBuffer());
    const { id, settled } = accept({ prompt: data.prompt, seed: data.seed, reference });
    const outcome = await settled;
    if (outcome.startsWith("refuse")) return fail(400, "moderation_blocked");
    if (outcome === "busy") return fail(429, "rate_limit_exceeded");
    if (outcome === "no-credit") return fail(400, "billing_hard_limit_reached");
    if (outcome === "error") return fail(500, "server_error");
    const picture =
      protocol === "openai"
        ? { b64_json: (await bytesOf(id)).toString("base64") }
        : { url: `${url}/delivery/${id}` };
    response.json({ data: [picture] });
  }

  if (protocol === "bfl") {
    app.post("/v1/flux-2-pro", submitToFlux).get("/region/v1/get_result", reportOnFlux);
    app.get("/v1/credits", (_, response) => response.json({ credits: 1000 }));
  } else {
    app.post(["/v1/images/generations", "/v1/images/edits"], submitToOpenAi);
    app.get("/v1/models", (_, response) => response.json({ data: [{ id: MODEL }] }));
  }
  return sandbox;
}

async function formOf(request: Request) {
  const headers = { "content-type": request.get("content-type") ?? "" };
  const form = await new globalThis.Response(request.body, { headers }).formData().catch(() => []);
  return Object.fromEntries(form);
}
