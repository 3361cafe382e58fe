import { randomUUID } from "node:crypto";
import { openContext } from "~/cli/context";
import { JOBS } from "~/cli/jobs";
import { readSettings } from "~/platform/settings/settings";
import { ProviderError } from "~/services/provider-error";
import { METHODS, startProviders } from "./providers";

/** Any call to a provider can be made to fail, either before it acts or after. */
function withFaults<T extends object>(service: T, nextFault: () => string | undefined): T {
  return new Proxy(service, {
    get(target, name) {
      const member = Reflect.get(target, name);
      if (name === "subscriptions") return member && withFaults(member, nextFault);
      if (typeof member !== "function") return member;
      return async (...args: unknown[]) => {
        const fault = nextFault();
        if (fault === "refused") throw new ProviderError("test", "unavailable", "down");
        const result = await member(...args);
        if (fault === "unanswered") throw new ProviderError("test", "timeout", "no answer");
        return result;
      };
    },
  });
}

/** The real domain, database, adapters and sandboxes, with a clock and jobs that move only when told. */
export async function startWorld() {
  let time = 0;
  const clock = { now: () => new Date(time) };
  const providers = await startProviders(clock);
  const env = { ...providers.env, DATA_DIR: providers.stateDir, RATE_LIMITS: "off", EMBEDDED_SPEECH: "off" };
  const texting = {
    TWILIO_ACCOUNT_SID: "AC".padEnd(34, "0"),
    TWILIO_AUTH_TOKEN: "unused",
    TWILIO_PHONE_NUMBER: "+15005550006",
    TWILIO_API_URL: providers.appUrl,
  };
  const unexpected: unknown[] = [];
  const log = {
    info() {},
    error: (_event: string, error: unknown) =>
      void (String(error).includes("test: ") || unexpected.push(error)),
  };
  const { ctx, close } = await openContext(readSettings("local", { ...env, ...texting }), { clock, log });
  const { db, services } = ctx;
  await db.$queryRaw`PRAGMA synchronous = OFF`;
  const faults: (string | undefined)[] = [];
  for (const method of METHODS)
    services.payments[method] = withFaults(services.payments[method], () => faults.shift());
  const { card, paypal, crypto } = providers.sandboxes;

  const run = (name: string, subject = "") =>
    JOBS.find((job) => job.name === name)
      ?.run(ctx, {
        subject,
        companionId: null,
        failures: 0,
        signal: new AbortController().signal,
        finish: async () => true,
      })
      .catch((error) => log.error(name, error));

  return {
    ctx,
    sandboxes: providers.sandboxes,
    faults,
    unexpected,
    run,
    /** The text that an email's job sends now. */
    async email(kind: string, subject: string) {
      const sent = [];
      services.mailer = { send: async ({ text }) => void sent.push(text) };
      await run(kind, subject);
      services.mailer = undefined;
      return sent[0];
    },
    wait(milliseconds: number) {
      time += milliseconds;
    },
    /** Each job gets one try, so whatever fails is left to reconciling. */
    async runJobs() {
      for (;;) {
        const jobs = await db.job.findMany({ where: { kind: "billing.sync" } });
        if (jobs.length === 0) return;
        await db.job.deleteMany();
        for (const { kind, subject } of jobs) await run(kind, subject);
      }
    },
    async newUser(start: Date) {
      time = start.getTime();
      for (const list of [card.state.sessions, card.state.subscriptions, card.state.customers])
        list.length = 0;
      for (const list of [paypal.state.subscriptions, crypto.state.checkouts, faults, unexpected])
        list.length = 0;
      for (const sandbox of [card, paypal, crypto]) sandbox.outbox.take();
      for (const table of ["Job", "BillingConsent", "Payment", "Order", "AccessPeriod"]) {
        await db.$executeRawUnsafe(`DELETE FROM "${table}"`);
      }
      const email = `${randomUUID()}@example.com`;
      return db.user.create({ data: { email, fullName: "Robin", passwordHash: "", createdAt: start } });
    },
    async close() {
      await close();
      await providers.close();
    },
  };
}

export type World = Awaited<ReturnType<typeof startWorld>>;
