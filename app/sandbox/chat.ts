import express, { type Response } from "express";
import type { ContentFlags } from "~/services/moderation/moderation";
import { breachOf, type CompletionBody, completionBody, moderationBody, textOf } from "./chat-requests";
import { listenOnLoopback, type Sandbox } from "./sandbox";

type Failure = { status: number; body?: unknown; headers?: Record<string, string> };
/** Words, or a chunk's choice as it goes on the wire. */
type Piece = string | { delta?: object; finish_reason?: string };
type Answer = string | Iterable<Piece> | AsyncIterable<Piece>;
/** An iterable that throws drops the connection in mid-reply. */
type Answerer = (body: CompletionBody) => Answer | Failure;
type Moderator = (text: string) => Partial<ContentFlags> | Failure;

export interface ChatSandbox extends Sandbox {
  url: string;
  /** In place of `env`, selects the Mistral adapter. Beside it, adds moderation. */
  mistralEnv: Record<string, string>;
  requests: CompletionBody[];
  answerWith(answer: Answerer): void;
  /** His world and his days are written in the background, so they are kept apart from the replies. */
  lifeRequests: CompletionBody[];
  liveWith(answer: Answerer): void;
  /** Until this is called, no text is flagged. */
  moderateWith(moderate: Moderator): void;
  /** While it is down, every request gets 503. */
  setDown(down: boolean): void;
}

const KEY = "sandbox-key";
const MODELS = [
  "sandbox",
  "sandbox-r1:1.5b",
  "mistral-small-latest",
  "mistral-medium-latest",
  "mistral-large-latest",
];

const echo: Answerer = ({ messages }) => {
  const lastLine = messages.map(textOf).at(-1)?.split("\n").at(-1) ?? "";
  return `Stand-in reply to: ${lastLine.split(" ").slice(-12).join(" ")}`;
};

const isAboutHisLife = ({ messages }: CompletionBody) => messages.map(textOf)[0]?.includes("a fictional man");

function refuse(response: Response, status: number, type: string, message: unknown) {
  response.status(status).json({ object: "error", type, message });
}

function fail(response: Response, { status, headers = {}, body }: Failure) {
  response.status(status).set(headers).json(body);
}

async function streamAnswer(response: Response, model: string, answer: Answer) {
  const send = (delta: object, finish_reason: string | null = null) => {
    const chunk = {
      id: "sandbox",
      object: "chat.completion.chunk",
      model,
      choices: [{ index: 0, delta, finish_reason }],
    };
    return new Promise((sent) => response.write(`data: ${JSON.stringify(chunk)}\n\n`, sent));
  };
  response.type("text/event-stream");
  await send({ role: "assistant", content: "" });
  try {
    for await (const piece of typeof answer === "string" ? answer.split(/(?= )/) : answer) {
      if (response.destroyed) return;
      if (typeof piece === "string") await send({ content: piece });
      else await send(piece.delta ?? {}, piece.finish_reason);
    }
    await send({ content: null }, "stop");
    response.end("data: [DONE]\n\n");
  } catch {
    response.destroy();
  }
}

/** For tests only: speaks the chat completions protocol and Mistral's moderation, with no model behind it. */
export async function startChatSandbox(): Promise<ChatSandbox> {
  const requests: CompletionBody[] = [];
  const lifeRequests: CompletionBody[] = [];
  let answer = echo;
  let live: Answerer = () => "I watered the stand-in tomatoes.";
  let moderate: Moderator = () => ({});
  let down = false;

  const app = express().use(express.json({ limit: "80mb" }));
  app.use((request, response, next) => {
    if (down) return refuse(response, 503, "service_unavailable", "Service unavailable");
    // A self-hosted server needs no key, but refuses a wrong one.
    const { authorization = request.path.startsWith("/mistral") ? "" : `Bearer ${KEY}` } = request.headers;
    if (authorization !== `Bearer ${KEY}`) return refuse(response, 401, "unauthorized", "Unauthorized");
    next();
  });

  app.get(["/v1/models", "/mistral/v1/models"], (_request, response) => {
    response.json({ object: "list", data: MODELS.map((id) => ({ id, object: "model" })) });
  });

  app.post(["/v1/chat/completions", "/mistral/v1/chat/completions"], async (request, response) => {
    const { data: body, error } = completionBody.safeParse(request.body);
    if (error) return refuse(response, 422, "invalid_request_error", { detail: error.issues });
    if (!MODELS.includes(body.model)) return refuse(response, 400, "invalid_model", "Invalid model");
    const breach = breachOf(body);
    if (breach) return refuse(response, 400, "invalid_request_message_order", breach);
    const [kept, answerer] = isAboutHisLife(body) ? [lifeRequests, live] : [requests, answer];
    kept.push(body);
    const result = answerer(body);
    if (typeof result === "object" && "status" in result) fail(response, result);
    else await streamAnswer(response, body.model, result);
  });

  app.post("/mistral/v1/moderations", (request, response) => {
    const { data: body, error } = moderationBody.safeParse(request.body);
    if (error) return refuse(response, 422, "invalid_request_error", { detail: error.issues });
    const results = [];
    for (const verdict of body.input.map((text) => moderate(text))) {
      if ("status" in verdict) return fail(response, verdict);
      const { sexual = false, selfHarm: selfharm = false, violence: violence_and_threats = false } = verdict;
      const categories = { sexual, selfharm, violence_and_threats };
      const scores = Object.entries(categories).map(([name, flagged]) => [name, Number(flagged)]);
      results.push({ categories, category_scores: Object.fromEntries(scores) });
    }
    response.json({ id: "sandbox", model: body.model, results });
  });

  const { url, close } = await listenOnLoopback(app);
  return {
    url,
    close,
    requests,
    env: { CHAT_BASE_URL: `${url}/v1`, CHAT_MODEL: "sandbox" },
    mistralEnv: { MISTRAL_API_URL: `${url}/mistral`, MISTRAL_API_KEY: KEY },
    answerWith(next) {
      answer = next;
    },
    lifeRequests,
    liveWith(next) {
      live = next;
    },
    moderateWith(next) {
      moderate = next;
    },
    setDown(next) {
      down = next;
    },
  };
}
