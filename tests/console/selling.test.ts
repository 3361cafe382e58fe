import { expect, test } from "vitest";
import { countriesOnSale } from "~/domain/billing/catalogue";
import { readSettings } from "~/platform/settings/settings";
import { ADDRESS, shopper } from "../billing/shopper";
import { sharedApp } from "../support/shared-app";
import { operator } from "./operator";

const app = sharedApp({ CHECKOUT_COUNTRIES: "us, Ca" });

test("checkout offers and accepts only the listed countries, and all of them by default", async () => {
  const robin = await shopper(app);
  const { html } = await robin.get("/payment?plan=basic");
  expect(["Canada", "Germany"].map((name) => html.includes(`>${name}<`))).toEqual([true, false]);
  const refused = await robin.post("/payment?plan=basic", {
    ...ADDRESS,
    plan: "basic",
    method: "card",
    country: "DE",
  });
  expect(refused.text).toContain("Plans are not on sale in that country");
  expect(refused.html).toContain(ADDRESS.address);
  expect(await robin.orders()).toEqual([]);
  await robin.buy("card", { country: "CA" });
  expect(await robin.payments()).toHaveLength(1);

  expect(countriesOnSale({ settings: readSettings("local", {}) }).length).toBeGreaterThan(200);
  expect(() => readSettings("local", { CHECKOUT_COUNTRIES: "US, UK" })).toThrow('"UK" is not one');
});

test("why is asked only after the cancellation, can be skipped, and is kept once", async () => {
  const QUESTION = "why you cancelled";
  const [robin, sam] = [await shopper(app), await shopper(app)];
  for (const person of [robin, sam]) {
    await person.buy("card");
    expect((await person.get("/subscription/cancel")).text).not.toContain(QUESTION);
    expect((await person.post("/subscription/cancel")).text).toContain(QUESTION);
    expect((await person.atProvider("card")).cancelAtPeriodEnd).toBe(true);
  }
  const answer = { intent: "reason", choice: "price", note: "@home, <b>saving</b> up" };
  await Promise.all([robin.post("/subscription", answer), robin.post("/subscription", answer)]);
  await sam.post("/subscription", { ...answer, skip: "on" });
  for (const person of [robin, sam]) expect((await person.get("/subscription")).text).not.toContain(QUESTION);

  const admin = await operator(app);
  expect(await admin.csv("leaving", "cancelling-notes")).toEqual([["It costs too much", `'${answer.note}`]]);
  expect((await admin.get("/admin/leaving")).html).toContain("&lt;b&gt;saving");
});
