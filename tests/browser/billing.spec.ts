import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { quiet, shopper } from "../billing/shopper";
import { signInAs, test, withAndWithoutScript } from "../support/browser";

const press = (page, name: string) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name: string) => page.getByRole("link", { name, exact: true }).click();
const choosePlan = (page, name: string) => page.getByRole("form", { name }).getByRole("button").click();

async function checkOut(page, method: string, total: string) {
  await page.getByLabel("Address").fill("12 Harbour Lane");
  await page.getByLabel("City").fill("Portland");
  await page.getByLabel("State", { exact: true }).fill("ME");
  await page.getByLabel("ZIP Code").fill("04101");
  await page.getByRole("radio", { name: method }).check();
  await expect(page.locator(".total dd")).toHaveText(total, { useInnerText: true });
  await expect(page.getByText("All payments are final").filter({ visible: true })).toHaveCount(1);
  await page.getByRole("checkbox").check();
  await press(page, "Complete Purchase");
  await press(page, "Pay");
  await expect(page.getByRole("heading", { name: "Payment Successful!" })).toBeVisible();
}

async function moveTimeOn(page, app) {
  for (let hop = 0; hop < 2; hop++) {
    await page.goto("/sandbox");
    await press(page, "Move time on");
    await quiet(app);
    await page.goto("/subscription");
  }
}

withAndWithoutScript(() => {
  for (const method of ["Credit Card", "PayPal", "Cryptocurrency"]) {
    const pass = method === "Cryptocurrency";

    test(`pay by ${method}, chat, change plan, cancel and divorce`, async ({ app, page }) => {
      const robin = await shopper(app);
      await signInAs(page, robin);
      await page.goto("/payment");
      await page.getByLabel("Add SMS").check();
      await expect(page.getByText("$40")).toBeVisible();
      await choosePlan(page, "Basic Plan");
      await checkOut(page, method, pass ? "$40 for 30 days" : "$40/month");

      await follow(page, "Go to your conversation");
      await page.getByRole("textbox", { name: "Message" }).fill("Good evening");
      await press(page, "Send");
      await expect(page.locator('[data-sender="user"]')).toContainText("Good evening");
      await expect
        .poll(async () => (await robin.messages()).at(-1))
        .toMatchObject({ sender: "husband", status: "sent" });
      await expect(page.locator("iframe")).toHaveCount(0);

      await page.goto("/subscription");
      await expect(page.getByText("100 of 100 left this month")).toBeVisible();
      if (pass) {
        await follow(page, "Choose what comes next");
        await choosePlan(page, "Premium Plan");
        await checkOut(page, method, "$55 for 30 days");
      } else {
        await follow(page, "Choose Premium Plan");
        await press(page, "Confirm Change");
        if (method === "PayPal") await press(page, "Pay");
        await expect(
          page.getByText(/Premium Plan starts with your next billing period, on \w+ \d/),
        ).toBeVisible();
      }
      await moveTimeOn(page, app);
      await expect(page.getByRole("heading", { name: "Premium Plan" })).toBeVisible();

      if (!pass) {
        await follow(page, "Cancel Subscription");
        await press(page, "Yes, Cancel Subscription");
        await expect(page.getByText("Your subscription has been cancelled.")).toBeVisible();
      }
      await expect(page.getByText("nothing renews")).toBeVisible();

      await page.goto("/divorce");
      await page.getByLabel("Type CONFIRM_DIVORCE").fill("CONFIRM_DIVORCE");
      await press(page, "Yes, I'm Sure");
      await expect(page.getByText("Divorce completed successfully.")).toBeVisible();
      expect((await robin.payments()).map(({ cents }) => cents)).toEqual([4000, 5500]);
    });
  }
});

test("the billing screens are accessible, and fit a phone", async ({ app, page }) => {
  const robin = await shopper(app);
  await signInAs(page, robin);
  async function check(path: string) {
    await page.goto(path);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
  for (const path of ["/payment", "/payment?plan=premium", "/payment-success"]) await check(path);
  await robin.buy("card");
  for (const path of ["/subscription", "/subscription/change?plan=premium", "/subscription/cancel"])
    await check(path);
});
