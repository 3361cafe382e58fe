import { hashSecret } from "~/domain/accounts/secrets";
import { connectKeys } from "~/platform/sealing/keyring";
import { readSettings } from "~/platform/settings/settings";
import { addAccounts } from "../support/accounts";
import { idOf } from "../support/crowd";
import { median } from "../support/figures";
import { atMost, type Scenario, timed } from "./scenario";

const ACCOUNTS = 100_000;
/** Making a key for each account would take longer than the run. No page or file reads the same one twice. */
const KEYS = 997;
const LOADS = 9;
const PAGES = [
  "/admin",
  "/admin?by=week",
  "/admin/quality",
  "/admin/quality?by=week",
  "/admin/leaving",
  "/admin/care",
  "/admin/support",
  "/admin/support/account-70",
  "/admin/health",
  "/admin/record",
];
const FILES = [
  "business&table=plans-over-time",
  "quality&table=reports",
  "leaving&table=divorces",
  "record&table=actions",
];

export const consolePages: Scenario = {
  name: "console",
  title: `an operator opens every page, with ${ACCOUNTS.toLocaleString("en-US")} accounts`,
  users: 1,
  async prepare({ path, env }) {
    const keyring = connectKeys(readSettings("local", env));
    const keys = [];
    for (let n = 0; n < KEYS; n++) keys.push(await keyring.make(`account-${n}`));
    const userId = idOf("user", 0);
    addAccounts(path, ACCOUNTS, keys, { userId, sessionId: hashSecret(userId) });
  },
  async run({ visitors: [operator] }) {
    const figures = [];
    for (const address of [...PAGES, ...FILES.map((file) => `/admin/download?sheet=${file}`)]) {
      const times = [];
      for (let load = 0; load < LOADS; load++) {
        const [ms] = await timed(async () => {
          const response = await operator.fetch(address);
          await response.arrayBuffer();
          if (response.status !== 200) throw new Error(`${address} got ${response.status}`);
        });
        times.push(ms);
      }
      const name = address.replace(/.*table=/, "CSV of ");
      const slowest = atMost(`${name}, slowest`, Math.max(...times), 300, "ms");
      figures.push({ ...slowest, value: `${slowest.value}, median ${Math.round(median(times))} ms` });
    }
    return figures;
  },
};
