import { existsSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { unpackArchive } from "~/platform/backup/archive";
import { copyDatabase, damageIn, isInUse, padDatabase, withDatabase } from "~/platform/backup/snapshot";
import { later, systemClock } from "~/platform/clock";
import { openDatabase } from "~/platform/database/database";
import { connectMedia } from "~/platform/media/connect";
import { connectBucket } from "~/platform/media/s3";
import type { Keyring } from "~/platform/sealing/keyring";
import type { Settings } from "~/platform/settings/settings";
import { enqueue } from "../../jobs";
import { countEveryonesMessages } from "../../messages/store/read";
import { replayErasures, sendJournal } from "./erasure-journal";
import { findKeys } from "./restore-keys";
import { inScratch } from "./scratch";
import { STRAYS_KEPT, storedMedia } from "./strays";
import { DATABASE_ENTRY, mediaKeysIn } from "./write";

/** A file on disk, or else the name of a daily backup in the bucket, or "latest". */
async function fetchArchive(settings: Settings, source: string, folder: string): Promise<string> {
  if (existsSync(source)) return source;
  const backups = connectBucket(settings, "backups");
  if (!backups) throw new Error(`There is no file ${source}.`);
  const keys = await backups.list();
  const key = source === "latest" ? keys.at(-1) : keys.find((name) => name === source);
  if (!key) throw new Error(`There is no backup ${source}. The bucket has: ${keys.join(", ") || "none"}.`);
  await backups.download(key, join(folder, key));
  return join(folder, key);
}

async function unpackVerified(settings: Settings, source: string, folder: string) {
  const archive = await fetchArchive(settings, source, folder);
  try {
    const manifest = await unpackArchive(archive, folder);
    const damage = await damageIn(join(folder, DATABASE_ENTRY));
    if (damage) throw new Error(damage);
    return manifest;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const verdict =
      code === "ENOSPC" ? `needs more room than ${settings.DATA_DIR} has` : "is damaged, or is not a backup";
    throw new Error(`${source} ${verdict} (${message}). Nothing was changed.`);
  }
}

export function verifyBackup(settings: Settings, source: string) {
  return inScratch(settings, async (folder) => {
    const { startedAt, sha256 } = await unpackVerified(settings, source, folder);
    const { missing } = await findKeys(settings, join(folder, DATABASE_ENTRY), folder, Object.keys(sha256));
    return { takenAt: new Date(startedAt), missingKeys: missing };
  });
}

/** Puts back the keys that the present database has lost, and leaves everything else as it is. */
export function restoreKeys(settings: Settings, source: string) {
  return inScratch(settings, async (folder) => {
    const { sha256 } = await unpackVerified(settings, source, folder);
    const { install, missing } = await findKeys(
      settings,
      settings.DATABASE_PATH,
      folder,
      Object.keys(sha256),
    );
    return { restored: await install(), missingKeys: missing };
  });
}

function requireRoom({ DATABASE_PATH }: Settings, overwrite: boolean): void {
  if (!existsSync(DATABASE_PATH)) return;
  if (!overwrite) {
    throw new Error(
      `There is already a database at ${DATABASE_PATH}. Restore into an empty folder, or add --force to overwrite it.`,
    );
  }
  if (isInUse(DATABASE_PATH)) throw new Error(`${DATABASE_PATH} is in use. Stop the server first.`);
}

async function installDatabase(from: string, { DATABASE_PATH: to, LITEFS_DIR }: Settings): Promise<void> {
  // Over a sound database the copy is one transaction, so a failure leaves the old one as it was.
  if (await damageIn(to)) for (const suffix of ["", "-wal", "-shm"]) await rm(to + suffix, { force: true });
  // LiteFS crashes on a commit that shrinks the file.
  else if (LITEFS_DIR) padDatabase(from, to);
  await copyDatabase(from, to);
}

/** The last erasures may still be waiting for the bucket, in the database that is about to be overwritten. */
async function saveWaitingJournal(settings: Settings): Promise<void> {
  if (
    !settings.BUCKET_NAME ||
    !existsSync(settings.DATABASE_PATH) ||
    (await damageIn(settings.DATABASE_PATH))
  )
    return;
  const db = await openDatabase(settings.DATABASE_PATH);
  await sendJournal({ db, settings, clock: systemClock }).finally(() => db.$disconnect());
}

/** Brings the unpacked database up to date, and counts what it holds. */
async function prepareDatabase(settings: Settings, keys: Keyring, path: string, takenAt: Date) {
  const db = await openDatabase(path, { keys });
  try {
    const erasures = await replayErasures({ db, settings, keys }, takenAt);
    await enqueue(db, {
      kind: "operations.remove-strays",
      subject: "",
      runAt: later(systemClock.now(), STRAYS_KEPT),
    });
    return { erasures, accounts: await db.user.count(), messages: await countEveryonesMessages(db) };
  } finally {
    await db.$disconnect();
  }
}

/** Nothing is touched until the whole backup has been verified, and what was erased since never comes back. */
export async function restoreBackup(settings: Settings, source: string, overwrite: boolean) {
  requireRoom(settings, overwrite);
  return inScratch(settings, async (folder) => {
    const manifest = await unpackVerified(settings, source, folder);
    const takenAt = new Date(manifest.startedAt);
    const staged = join(folder, DATABASE_ENTRY);
    const found = await findKeys(settings, staged, folder, Object.keys(manifest.sha256));
    await saveWaitingJournal(settings);
    await found.noteDestroyed();
    const counts = await prepareDatabase(settings, found.keys, staged, takenAt);
    // Deleted rows leave stale bytes in their pages.
    if (counts.erasures > 0) withDatabase(staged, (connection) => connection.exec("VACUUM"));

    await found.install();
    const files = connectMedia(settings);
    const owned = new Set(mediaKeysIn(staged));
    for (const key of owned) {
      if (manifest.sha256[`media/${key}`]) await files.put(key, await readFile(join(folder, "media", key)));
    }
    requireRoom(settings, overwrite);
    await mkdir(dirname(settings.DATABASE_PATH), { recursive: true, mode: 0o700 });
    await installDatabase(staged, settings);

    const stored = await storedMedia(settings);
    const present = stored.filter((key) => owned.has(key)).length;
    return {
      ...counts,
      takenAt,
      missingKeys: found.missing,
      journalled: manifest.journalled,
      files: present,
      missing: owned.size - present,
      strays: stored.length - present,
    };
  });
}
