import { createHmac } from "node:crypto";
import { appointOperator } from "~/domain/operations/console/operators";
import { SECOND } from "~/platform/clock";
import { member, PASSWORD } from "../support/people";

/** What an authenticator app shows. Written from RFC 6238, so that the product's library is not its own judge. */
export function codeFor(key: string, time: Date): string {
  const bits = [...key].map((letter) =>
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter).toString(2).padStart(5, "0"),
  );
  const secret = Buffer.from(
    bits
      .join("")
      .match(/.{8}/g)
      .map((byte) => Number.parseInt(byte, 2)),
  );
  const step = Buffer.alloc(8);
  step.writeBigUInt64BE(BigInt(Math.floor(+time / 30_000)));
  const digest = createHmac("sha1", secret).update(step).digest();
  return String((digest.readUInt32BE(digest[19] & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}

/** An operator inside the console. */
export async function operator(app, visitor?) {
  const person = visitor ?? (await member(app));
  const { key } = await appointOperator(app.ctx, { who: person.user.id, operator: "root" });
  const enter = () =>
    person.post("/admin/enter", { password: PASSWORD, code: codeFor(key, app.clock.now()) });
  await enter();
  return Object.assign(person, {
    key,
    /** Enters again, after the clock has been moved on. */
    async comeBack() {
      app.clock.advance(30 * SECOND);
      await person.post("/login", { email: person.user.email, password: PASSWORD });
      return enter();
    },
    csv: (sheet: string, table: string, query = "") => csvOf(person, sheet, table, query),
  });
}

/** The rows of a downloaded table, without its header. Only what is not quoted is read as a number. */
async function csvOf(visitor, sheet: string, table: string, query: string) {
  const text = await (await visitor.fetch(`/admin/download?sheet=${sheet}&table=${table}&${query}`)).text();
  const rows = [[]];
  for (const [, quoted, bare, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^,\r]*))(,|\r\n)/gy)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? (bare === "" ? null : Number(bare)));
    if (end !== ",") rows.push([]);
  }
  return rows.slice(1, -1);
}
