import { SECOND } from "~/platform/clock";
import type { EncodeOptions } from "./encoder";

/** The safety check and recall both want a new message's vector, moments apart. */
const KEPT_FOR = 5 * SECOND;

interface Request {
  texts: string[];
  vectors: Float32Array[];
  /** The characters still to be read. */
  left: number;
  background: boolean;
  resolve(vectors: Float32Array[]): void;
  reject(error: unknown): void;
}

const goesBefore = (one: Request, other: Request) =>
  one.background === other.background ? one.left < other.left : other.background;

/** Gives the model one text at a time, and chooses afresh after each, so nobody waits long behind other work. */
export class EncoderQueue {
  readonly #requests = new Set<Request>();
  readonly #recent = new Map<string, Float32Array>();
  #working = false;

  constructor(private readonly embedOne: (text: string) => Promise<Float32Array>) {}

  async embed(texts: string[], { signal, background = false }: EncodeOptions = {}): Promise<Float32Array[]> {
    signal?.throwIfAborted();
    const known = texts.flatMap((text) => this.#recent.get(text) ?? []);
    if (known.length === texts.length) return known;

    const left = texts.reduce((sum, text) => sum + text.length, 0);
    return new Promise((resolve, reject) => {
      const abort = () => request.reject(signal?.reason);
      const leaving =
        <Outcome>(settle: (outcome: Outcome) => void) =>
        (outcome: Outcome) => {
          this.#requests.delete(request);
          signal?.removeEventListener("abort", abort);
          settle(outcome);
        };
      const settlers = { resolve: leaving(resolve), reject: leaving(reject) };
      const request: Request = { texts, vectors: [], left, background, ...settlers };
      signal?.addEventListener("abort", abort);
      this.#requests.add(request);
      if (!this.#working) void this.#work();
    });
  }

  async #work(): Promise<void> {
    this.#working = true;
    for (let request = this.#mostUrgent(); request; request = this.#mostUrgent()) {
      const { texts, vectors, background } = request;
      const text = texts[vectors.length] ?? "";
      try {
        vectors.push(this.#recent.get(text) ?? (await this.#read(text, background)));
        request.left -= text.length;
        if (vectors.length === texts.length) request.resolve(vectors);
      } catch (error) {
        request.reject(error);
      }
    }
    this.#working = false;
  }

  #mostUrgent(): Request | undefined {
    let first: Request | undefined;
    for (const request of this.#requests) if (!first || goesBefore(request, first)) first = request;
    return first;
  }

  async #read(text: string, background: boolean): Promise<Float32Array> {
    const vector = await this.embedOne(text);
    if (!background) {
      this.#recent.set(text, vector);
      setTimeout(() => this.#recent.delete(text), KEPT_FOR).unref();
    }
    return vector;
  }
}
