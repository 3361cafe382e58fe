import { existsSync } from "node:fs";
import { withDatabase } from "~/platform/backup/snapshot";
import { DAY, later } from "~/platform/clock";
import { keysPlace } from "~/platform/sealing/key-store";
import { connectKeys, type Keyring, LAST_COPIED } from "~/platform/sealing/keyring";
import { keysNamedIn } from "~/platform/sealing/named-keys";
import { EVERYTHING, finished, SPARE_ROOM } from "~/platform/sealing/state";
import { WrongDataKey } from "~/platform/sealing/wrapping";
import type { Settings } from "~/platform/settings/settings";
import { canKeepKeys } from "../sealing/begin";
import type { Finding } from "./finding";

type Verdict = [Finding["state"], string];

function progress(settings: Settings, keyNames: string[]): Verdict {
  const { DATABASE_PATH, LITEFS_DIR, LITEFS_URL, SEAL_AFTER_MINUTES } = settings;
  const hasBegun = keyNames.length > 0;
  if (!canKeepKeys(settings)) {
    return hasBegun
      ? [
          "FAIL",
          "The keys are on this machine alone, and another primary could open nothing. Move to a bucket.",
        ]
      : ["warn", "Conversations are stored unsealed: under LiteFS the keys need a bucket. Set BUCKET_NAME."];
  }
  if (!hasBegun) {
    if (!LITEFS_DIR || !existsSync(DATABASE_PATH)) return ["ok", "It begins at the next start."];
    const when = LITEFS_URL
      ? `It begins when every machine has run this release for ${SEAL_AFTER_MINUTES} minutes, or with \`dearly seal\`.`
      : "Run `dearly seal` once every machine has this release, or set LITEFS_URL.";
    return ["warn", `Conversations are still unsealed. ${when}`];
  }
  const isDone = (what: string) =>
    withDatabase(DATABASE_PATH, (db) =>
      db.prepare("SELECT 1 FROM Secret WHERE name = ?").get(finished(what)),
    );
  if (!isDone(EVERYTHING)) return ["warn", "New data is sealed, and the server is working through the old."];
  if (isDone(SPARE_ROOM)) return ["ok", "Every conversation is sealed."];
  const when = LITEFS_DIR
    ? "Run `dearly wipe` at a quiet hour."
    : "It is rewritten at 09:00 UTC, or by `dearly wipe`.";
  return ["warn", `Sealed, but the database file may hold fragments of the plain text. ${when}`];
}

async function dataKey({ DATA_KEY, DATA_KEY_PREVIOUS }: Settings, keys: Keyring): Promise<Verdict> {
  const { current } = keys.wrapping;
  if ((await keys.wrappers()).some((fingerprint) => fingerprint !== current))
    return [
      "warn",
      "The server is wrapping the keys anew. Change neither DATA_KEY nor DATA_KEY_PREVIOUS until it is done.",
    ];
  if (!DATA_KEY) {
    return [
      "warn",
      "Not set, so whoever gets the keys' folder or a `dearly backup` can read everything. Make one with `openssl rand -hex 32`, and save it in a password manager before you set it: without it the data is lost.",
    ];
  }
  const previous = DATA_KEY_PREVIOUS ? " DATA_KEY_PREVIOUS can be unset: only older backups need it." : "";
  return [
    "ok",
    `Fingerprint ${current}. Keep a copy away from this server: without it the data is lost.${previous}`,
  ];
}

async function keysPresent(settings: Settings, keys: Keyring, names: string[], now: Date): Promise<Verdict> {
  const place = keysPlace(settings);
  const destroyed = new Set(await keys.destroyedNames());
  const missing = await keys.missingAmong(names.filter((name) => !destroyed.has(name)));
  if (missing.length > 0) {
    return [
      "FAIL",
      `${missing.length} of ${names.length} are not in ${place} or do not open, such as ${missing[0]}. Check DATA_DIR and BUCKET_NAME, or run \`dearly restore FILE --keys\`.`,
    ];
  }
  const copiedAt = (await keys.store.get(LAST_COPIED))?.toString() ?? "";
  if (names.length < 2 || copiedAt > later(now, -settings.BACKUP_KEEP_DAYS * DAY).toISOString())
    return ["ok", `${names.length} in ${place}.`];
  return [
    "warn",
    `${names.length} in ${place}, with no recent copy. Losing them loses every conversation, and daily backups hold none. Run \`dearly backup FILE\`, and keep the file elsewhere.`,
  ];
}

async function finding(subject: string, check: () => Verdict | Promise<Verdict>): Promise<Finding> {
  try {
    const [state, note] = await check();
    return { subject, state, notes: [note] };
  } catch (error) {
    const { message } = error as Error;
    const note =
      error instanceof WrongDataKey
        ? message
        : `Could not be checked (${message}). That does not mean that a key is lost.`;
    return { subject, state: "FAIL", notes: [note] };
  }
}

export async function examineSealing(settings: Settings, now: Date): Promise<Finding[]> {
  const keys = connectKeys(settings);
  const names = () => (existsSync(settings.DATABASE_PATH) ? keysNamedIn(settings.DATABASE_PATH) : []);
  return [
    await finding("Sealing", () => progress(settings, names())),
    await finding("DATA_KEY", () => dataKey(settings, keys)),
    await finding("Keys", () => keys.wrappers().then(() => keysPresent(settings, keys, names(), now))),
  ];
}
