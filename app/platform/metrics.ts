import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";

/** Each context has a registry of its own: prom-client's default one is state in a module. */
export function createMetrics() {
  const registry = new Registry();
  const named = (name: string, help: string) => ({ name: `dearly_${name}`, help, registers: [registry] });
  return {
    registry,
    /** Memory, CPU and event-loop lag. Their observers never stop, so this waits until they are wanted. */
    includeProcess: () => collectDefaultMetrics({ register: registry }),
    requestSeconds: new Histogram({
      ...named("request_seconds", "Time to answer a request, streams aside."),
      labelNames: ["route", "method", "status"],
      buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    }),
    firstWordSeconds: new Histogram({
      ...named("first_word_seconds", "From the start of a reply's job to the model's first word."),
      buckets: [0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60],
    }),
    failedReplies: new Counter(named("failed_replies_total", "Replies that were given up.")),
    checksFellBack: new Counter(
      named("checks_fell_back_total", "Care checks that the model did not answer."),
    ),
    inventions: new Counter(
      named("inventions_total", "Answers that were held back for stating what he was never told."),
    ),
    providerErrors: new Counter({
      ...named("provider_errors_total", "Failed calls to a provider."),
      labelNames: ["provider", "reason"],
    }),
    spendDollars: new Counter({
      ...named("spend_dollars_total", "Estimated spend."),
      labelNames: ["provider"],
    }),
    queueDepth: new Gauge({
      ...named("queue_depth", "Jobs that are running, due, or waiting for a retry."),
      labelNames: ["kind", "state"],
    }),
    openStreams: new Gauge(named("open_streams", "Pages that are watching a chat.")),
    diskFreeBytes: new Gauge(named("disk_free_bytes", "Room left on the fullest disk in use.")),
  };
}

export type Metrics = ReturnType<typeof createMetrics>;
