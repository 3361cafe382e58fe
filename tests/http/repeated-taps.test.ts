import { expect, test } from "vitest";
import { MINUTE } from "~/platform/clock";
import { member, PASSWORD, spouse } from "../support/people";
import { sharedApp } from "../support/shared-app";
import { Visitor } from "../support/visitor";

const app = sharedApp({ CONFIRM_EMAIL: "off" });

/** The browser drops the first answer, cookies and all, whether or not the server has finished it. */
async function doubleTap(visitor, path, fields, overlapping) {
  const body = await visitor.form(fields);
  const dropped = Object.assign(new Visitor(app.url), { cookies: new Map(visitor.cookies) });
  const first = dropped.fetch(path, { method: "POST", body });
  if (!overlapping) await first;
  return (await Promise.all([first, visitor.get(path, { method: "POST", body })]))[1];
}

test.each([true, false])("a double tap reports success (overlapping: %s)", async (overlapping) => {
  const robin = await spouse(app);
  const password = {
    currentPassword: PASSWORD,
    password: "a new password",
    confirmPassword: "a new password",
  };
  expect((await doubleTap(robin, "/settings/password", password, overlapping)).text).toContain(
    "has been changed",
  );
  const divorced = await doubleTap(robin, "/divorce", { confirmation: "CONFIRM_DIVORCE" }, overlapping);
  expect(divorced.text).toContain("Divorce completed successfully. He and all that you shared are erased.");

  const newcomer = new Visitor(app.url);
  await newcomer.post("/terms-of-service", { agree: "on" });
  const email = `tap-${overlapping}@example.com`;
  const signUp = { fullName: "Robin", email, password: PASSWORD, confirmPassword: PASSWORD };
  expect((await doubleTap(newcomer, "/signup", signUp, overlapping)).path).toBe("/create-husband");
});

test("the same form is no double tap from another browser, after another form, or a minute later", async () => {
  const again = (visitor, { email }) =>
    visitor.post("/signup", {
      fullName: "Robin Example",
      email,
      password: PASSWORD,
      confirmPassword: PASSWORD,
    });
  const robin = await member(app);
  expect((await again(new Visitor(app.url), robin.user)).status).toBe(409);
  await robin.post("/logout");
  expect((await again(robin, robin.user)).status).toBe(409);
  const sam = await member(app);
  sam.cookies.delete("dearly_session");
  app.clock.advance(MINUTE);
  expect((await again(sam, sam.user)).status).toBe(409);
});
