import { afterAll, expect, onTestFinished, test } from "vitest";
import { HOUR } from "~/platform/clock";
import { startInbox } from "~/sandbox/inbox";
import { startApp } from "../support/app";
import { member, PASSWORD } from "../support/people";
import { sharedApp } from "../support/shared-app";
import { Visitor } from "../support/visitor";

const inbox = await startInbox();
afterAll(() => inbox.close());
const app = sharedApp(inbox.env);
const stranger = () => new Visitor(app.url);
const NEW_PASSWORD = { password: "a new password", confirmPassword: "a new password" };

async function linkSentTo(address) {
  await app.settled();
  return inbox.emails.find(({ to }) => to === address)?.text.match(/http\S+/)[0];
}

async function confirmedMember() {
  const visitor = await member(app);
  await visitor.post(await linkSentTo(visitor.user.email));
  return visitor;
}

test.each(["/auth/callback", "/auth/confirm", "/confirm"])(
  "%s confirms on the button, not on the visit",
  async (path) => {
    const visitor = await member(app);
    const logIn = () => stranger().post("/login", { email: visitor.user.email, password: PASSWORD });
    const link = (await linkSentTo(visitor.user.email)).replace("/auth/callback", path);
    expect((await stranger().get(link)).text).toContain("Confirming Email");
    expect((await logIn()).text).toContain(
      "Please check your email and confirm your account before logging in.",
    );

    const page = await visitor.post(link);
    expect(page.text).toContain("Email Confirmed!");
    expect(page.headers.get("Refresh")).toBe("3;url=/create-husband");
    expect((await visitor.get("/login")).text).toContain("Continue as");
    expect((await stranger().post(link)).text).toMatch(
      /Confirmation Failed.*Invalid confirmation link.*Go to Login/,
    );
  },
);

test("a link can be sent again, or to a corrected address, and the old one dies", async () => {
  const visitor = await member(app, { email: "tpyo@example.com" });
  const first = await linkSentTo("tpyo@example.com");
  await visitor.post("/auth/resend", { intent: "resend", email: "TPYO@example.com" });
  const second = await linkSentTo("tpyo@example.com");
  expect(second).not.toBe(first);

  const correction = { intent: "correct", email: "tpyo@example.com", newEmail: "typo@example.com" };
  expect((await visitor.post("/auth/resend", { ...correction, password: "wrong password" })).status).toBe(
    401,
  );
  await visitor.post("/auth/resend", { ...correction, password: PASSWORD });
  for (const old of [first, second]) expect((await visitor.get(old)).text).toContain("Confirmation Failed");
  expect((await visitor.post(await linkSentTo("typo@example.com"))).text).toContain("Email Confirmed!");
});

test("a new address counts once its link is opened, which signs nobody in", async () => {
  const visitor = await confirmedMember();
  await visitor.post("/settings/email", { email: "next@example.com", currentPassword: PASSWORD });
  expect((await visitor.get("/settings")).text).toContain(visitor.user.email);
  const opener = stranger();
  await opener.post(await linkSentTo("next@example.com"));
  expect((await visitor.get("/settings")).text).toContain("next@example.com");
  expect((await opener.get("/settings")).path).toBe("/login");
});

test("a reset link works once, in another browser, and ends other sessions", async () => {
  const visitor = await confirmedMember();
  const { email } = visitor.user;
  expect((await stranger().post("/forgot-password", { email })).text).toContain(
    "Password reset link has been sent to your email",
  );
  const link = await linkSentTo(email);
  expect((await stranger().post(link, { ...NEW_PASSWORD, confirmPassword: "other one" })).text).toContain(
    "Passwords do not match",
  );
  expect((await stranger().post(link, NEW_PASSWORD)).text).toContain("Your password has been changed.");
  expect((await visitor.get("/settings")).path).toBe("/login");
  expect((await stranger().post(link, NEW_PASSWORD)).text).toContain("This link no longer works");
  expect((await visitor.post("/login", { email, password: NEW_PASSWORD.password })).path).toBe(
    "/create-husband",
  );
});

test("a reset link expires, and an unknown address gets the same answer and no email", async () => {
  const { user } = await confirmedMember();
  await stranger().post("/forgot-password", { email: user.email });
  const link = await linkSentTo(user.email);
  app.clock.advance(HOUR);
  expect((await stranger().get(link)).text).toContain("This link no longer works");
  expect((await stranger().post("/forgot-password", { email: "who@example.com" })).text).toContain(
    "has been sent",
  );
  expect(await linkSentTo("who@example.com")).toBeUndefined();
  expect((await stranger().post("/forgot-password", { email: " " })).text).toContain(
    "Please enter your email address",
  );
});

test("with no way to send email, the page gives the support address and claims no link", async () => {
  const { mailer } = app.ctx.services;
  app.ctx.services.mailer = undefined;
  const { text } = await stranger().post("/forgot-password", { email: "who@example.com" });
  app.ctx.services.mailer = mailer;
  expect(text).toContain("write to support@");
  expect(text).not.toContain("has been sent");
});

test("a double tap on the confirmation signs in, and says so", async () => {
  const visitor = await member(app);
  const link = await linkSentTo(visitor.user.email);
  const before = new Map(visitor.cookies);
  await visitor.post(link);
  visitor.cookies = before;
  expect((await visitor.post(link)).text).toMatch(/Email Confirmed!.*Continue/);
  expect((await visitor.get("/create-husband")).path).toBe("/create-husband");
});

test("the page names the address that was written to, and the old address hears of a change", async () => {
  const signUp = {
    fullName: "Robin",
    email: "named@example.com",
    password: PASSWORD,
    confirmPassword: PASSWORD,
  };
  expect((await stranger().post("/signup", signUp)).text).toContain("We wrote to named@example.com.");
  const visitor = await confirmedMember();
  await visitor.post("/settings/email", { email: "moved@example.com", currentPassword: PASSWORD });
  await visitor.post(await linkSentTo("moved@example.com"));
  await app.settled();
  expect(inbox.emails.find(({ to }) => to === visitor.user.email).subject).toContain("was changed");
});

test("a spent password link says what it is", async () => {
  const { text } = await stranger().get("/auth/callback?type=recovery&token=spent");
  expect(text).toMatch(/This link no longer works.*This password link was already used/);
  expect(text).not.toContain("Confirmation Failed");
});

test("CONFIRM_EMAIL=on works with the sandbox's inbox, and an earlier account still logs in", async () => {
  const local = await startApp();
  onTestFinished(() => local.close());
  const earlier = await member(local);
  local.env.CONFIRM_EMAIL = "on";
  await local.restart();
  const later = await member(local);
  const logIn = ({ user }) =>
    new Visitor(local.url).post("/login", { email: user.email, password: PASSWORD });
  expect((await logIn(earlier)).path).toBe("/create-husband");
  expect((await logIn(later)).status).toBe(403);
  await local.settled();
  await later.post(local.sandboxes.inbox.emails[0].text.match(/http\S+/)[0]);
  expect((await logIn(later)).path).toBe("/create-husband");
});
