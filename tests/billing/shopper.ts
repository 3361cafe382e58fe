import { accessOf } from "~/domain/billing/access";
import { DAY } from "~/platform/clock";
import { spouse } from "../support/people";
import { press } from "./providers";

export const ADDRESS = {
  fullName: "Robin Example",
  address: "12 Harbour Lane",
  city: "Portland",
  state: "ME",
  zipCode: "04101",
  agree: "on",
};

export const SANDBOX = { card: "stripe", paypal: "paypal", crypto: "coinbase" } as const;

/** Resolves when every webhook has been delivered and every job has run. */
export async function quiet(app) {
  for (let round = 0; round < 2; round++) {
    for (const name of Object.values(SANDBOX)) {
      app.sandboxes[name].tick();
      await app.sandboxes[name].outbox.send();
    }
    await app.settled();
  }
}

/** Moves time on. A shopper would be signed out by a month's absence, so each one drops by on the way. */
export async function passDays(app, days: number, ...shoppers) {
  for (let left = days; left > 0; left -= 20) {
    app.clock.advance(Math.min(left, 20) * DAY);
    for (const shopper of shoppers) await shopper.get("/terms");
    await quiet(app);
  }
}

/** Someone with a companion and no plan. */
export async function shopper(app, options = {}) {
  const visitor = await spouse(app, { plan: null, ...options });
  const { db } = app.ctx;
  const userId = visitor.user.id;

  /** Posts a form that leads to a provider, and returns the provider's page. */
  async function leaveFor(path: string, fields: object): Promise<string> {
    const response = await visitor.fetch(path, { method: "POST", body: await visitor.form(fields) });
    const location = response.headers.get("Location");
    if (!location?.includes("/sandbox/")) throw new Error(`${path} answered ${response.status} ${location}`);
    return location;
  }
  const checkout = (method: string, fields = {}) =>
    leaveFor("/payment", { ...ADDRESS, plan: "basic", method, ...fields });
  async function pay(url: string) {
    const page = await visitor.get(String(await press(url, "pay")));
    await quiet(app);
    return page;
  }

  const emails = () => app.sandboxes.inbox.emails.filter(({ to }) => to === visitor.user.email).reverse();

  return Object.assign(visitor, {
    emails,
    subjects: () => emails().map(({ subject }) => subject),
    notices: async () =>
      (await visitor.messages()).filter(({ sender }) => sender === "system").map(({ content }) => content),
    amounts: async () =>
      (await visitor.payments()).filter(({ state }) => state === "paid").map(({ cents }) => cents),
    daysLeft: async () => Math.floor(((await visitor.periods()).at(-1).endsAt - app.clock.now()) / DAY),
    divorce: (fields = {}) => visitor.post("/divorce", { confirmation: "CONFIRM_DIVORCE", ...fields }),
    /** Posts a form, and approves at the provider if it leads there. */
    async confirm(path: string, fields: object) {
      const page = await visitor.post(path, fields);
      return page.path.startsWith("/sandbox/") ? pay(app.url + page.path) : page;
    },
    leaveFor,
    checkout,
    pay,
    buy: async (method: string, fields = {}) => pay(await checkout(method, fields)),
    access: () => accessOf(db, userId, app.clock.now()),
    orders: () => db.order.findMany({ where: { userId }, orderBy: { createdAt: "asc" } }),
    payments: () => db.payment.findMany({ where: { order: { userId } }, orderBy: { paidAt: "asc" } }),
    periods: () =>
      db.accessPeriod.findMany({ where: { userId, source: { not: "grace" } }, orderBy: { startsAt: "asc" } }),
    /** The provider's own record of the newest subscription by this method. */
    async atProvider(method: "card" | "paypal") {
      const order = await db.order.findFirstOrThrow({
        where: { userId, method },
        orderBy: { createdAt: "desc" },
      });
      const { subscriptions } = app.sandboxes[SANDBOX[method]].state;
      return subscriptions.find((held) => (held.customId ?? held.metadata?.reference) === order.id);
    },
  });
}
