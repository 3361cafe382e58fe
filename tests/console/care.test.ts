import { expect, test, vi } from "vitest";
import { spouse } from "../support/people";
import { sharedApp } from "../support/shared-app";
import { operator } from "./operator";

const app = sharedApp();

test("referrals, age questions, locks and checks that fell back are counted, and outlive the accounts", async () => {
  const { encoder } = app.ctx.services;
  await encoder.embed(["Ready?"]);
  const [robin, sam, admin] = [await spouse(app), await spouse(app), await operator(app)];
  await robin.say("i dont want to wake up tomorrow");
  const referral = (await robin.messages()).find(({ kind }) => kind === "referral");
  await robin.post("/chatbot", { dismiss: String(referral.id) });

  await sam.say("my teacher gave me detention and now my mom took my phone till i finish my homework");
  await sam.post("/chatbot", { birthDate: `${app.clock.now().getUTCFullYear() - 15}-01-01` });

  const down = vi.spyOn(encoder, "embed").mockRejectedValue(new Error("down"));
  await robin.say("Lovely weather today");
  down.mockRestore();
  for (const intent of ["suspend", "suspend"])
    await admin.post(`/admin/support/${robin.user.id}`, { intent });
  for (const { user } of [robin, sam])
    await admin.post(`/admin/support/${user.id}`, { intent: "erase", confirmation: "ERASE" });

  expect(await app.ctx.db.user.count()).toBe(1);
  expect((await admin.csv("care", "referrals"))[0].slice(1, 4)).toEqual([1, 1, 100]);
  expect((await admin.csv("care", "checks"))[0].slice(1)).toEqual([1, 1, 1, 1]);
}, 60_000);
