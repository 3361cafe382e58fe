import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { DAY, later } from "~/platform/clock";
import { A_PERSON, modeOf } from "../keys";
import { order, realTill, sandboxTill } from "../tills";

for (const [name, method] of Object.entries({ Stripe: "card", PayPal: "paypal", Coinbase: "crypto" })) {
  describe.skipIf(modeOf(name) === "skipped")(name, () => {
    let till;
    beforeAll(async () => {
      till = modeOf(name) === "real" ? realTill(method) : await sandboxTill(method);
    });
    afterAll(() => till.close());
    const read = (id) => till.provider.read(id);

    test("takes the keys, and is set up as doctor expects", async () => {
      expect(await till.provider.check()).toEqual([]);
    });

    test("gives the same open checkout for the same reference", async () => {
      const request = order();
      const { id } = await till.provider.createCheckout(request);
      expect((await till.provider.createCheckout(request)).id).toBe(id);
      expect(await read(id)).toEqual({ status: "open", payments: [] });
    });

    test("reads a paid checkout as one payment, stops its renewal, and refunds it once", async () => {
      const { provider } = till;
      const { id, url } = await provider.createCheckout(order());
      await till.pay(url);
      await expect
        .poll(async () => (await read(id)).payments, A_PERSON)
        .toMatchObject([{ cents: 3500, state: "paid", items: ["basic"] }]);
      await provider.subscriptions?.stopRenewal(id);
      const { status, payments } = await read(id);
      expect(status).toMatch(/^end(ing|ed)$/);
      await provider.refund(payments[0].id);
      await provider.refund(payments[0].id);
      await expect
        .poll(async () => (await read(id)).payments, A_PERSON)
        .toMatchObject([{ state: "refunded" }]);
    });

    // No other provider's test mode can move time.
    if (method !== "card") return;
    test("collects a renewal four days late with a new card, for the cycle that was due", async () => {
      const { id, declineRenewals, moveTo, saveWorkingCard } = await till.subscribeOnAClock();
      const due = (await read(id)).renewal.at;
      await declineRenewals();
      await moveTo(later(due, 4 * DAY));
      expect(await read(id)).toMatchObject({ status: "failing", payments: [{ state: "paid" }] });

      await saveWorkingCard();
      expect((await read(id)).hasNewCard).toBe(true);
      await till.provider.subscriptions.adoptNewCard(id);
      const { payments, ...mended } = await read(id);
      expect(mended).toMatchObject({ status: "active", hasNewCard: false });
      expect(payments).toHaveLength(2);
      expect(payments).toContainEqual(
        expect.objectContaining({
          cents: 3500,
          state: "paid",
          cycle: { start: due, end: mended.renewal.at },
        }),
      );
    });
  });
}
