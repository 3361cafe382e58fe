import fc from "fast-check";
import { expect, test } from "vitest";
import { press } from "../billing/providers";
import { SANDBOX, shopper } from "../billing/shopper";
import { sharedApp } from "../support/shared-app";
import { network, quiet, texter } from "../texting/phones";

const app = sharedApp({});
const odd = fc.oneof(fc.constantFrom("", "constructor", "__proto__", "\u0000", "-1", "1e99"), fc.string());

/** A copy in which the nth value, counted depth first, is another. */
function replacing(original, nth, other) {
  const values = [];
  JSON.stringify(original, (_, value) => values.push(value) && value);
  let left = nth % values.length;
  return JSON.stringify(original, (_, value) => (left-- === 0 ? other : value)) ?? "";
}

test.each(Object.entries(SANDBOX))(
  "no signed %s event gives a 500, however it is mangled",
  async (method, name) => {
    const sandbox = app.sandboxes[name];
    sandbox.act("hold");
    await press(await (await shopper(app)).checkout(method), "pay");
    sandbox.tick();
    const events = sandbox.outbox.take().map((body) => JSON.parse(body));
    const answers = new Set();
    const deliver = async (event, nth, other) => {
      const body = replacing(event, nth, other);
      const response = await fetch(`${app.url}/webhooks/${name}`, {
        method: "POST",
        body,
        headers: sandbox.outbox.sign(body),
      });
      answers.add(response.status);
      expect(response.status).toBeLessThan(500);
    };
    const other = fc.oneof(odd, fc.jsonValue({ maxDepth: 2 }), fc.constant(undefined));
    await fc.assert(fc.asyncProperty(fc.constantFrom(...events), fc.nat(), other, deliver), {
      seed: 10,
      numRuns: 100,
    });
    await app.settled();
    expect(answers).toContain(200);
    expect(app.logs.join("")).not.toContain("job.failed");
  },
);

test("no signed text or delivery report gives a 500", async () => {
  const her = await texter(app);
  const either = (...usual) => fc.oneof(fc.constantFrom(...usual), odd);
  const fields = fc.record({
    MessageSid: fc.oneof(fc.uuid(), odd),
    MessageStatus: fc.oneof(fc.constant("received"), either("delivered", "failed")),
    From: either(her.number),
    Body: either("Hello", "HELP"),
    NumMedia: either("0", "1"),
    ErrorCode: either("30003", "21610"),
    OptOutType: either("HELP", "START"),
  });
  const answers = new Set();
  const deliver = async (form, text) => {
    const { status } = await network(app).post(
      `${app.url}/webhooks/twilio?${new URLSearchParams({ text })}`,
      form,
    );
    answers.add(status);
    expect(status).toBeLessThan(500);
  };
  await fc.assert(fc.asyncProperty(fields, either("1", "9".repeat(30)), deliver), { seed: 10, numRuns: 150 });
  await quiet(app);
  expect(answers).toContain(200);
  expect(app.logs.join("")).not.toContain("job.failed");
});
