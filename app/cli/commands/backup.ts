import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { JOURNAL_LIFE } from "~/domain/operations/backups/erasure-journal";
import { restoreBackup, restoreKeys, verifyBackup } from "~/domain/operations/backups/restore";
import { writeBackup } from "~/domain/operations/backups/write";
import { connectMedia } from "~/platform/media/connect";
import { connectKeyStore } from "~/platform/sealing/key-store";
import { LAST_COPIED } from "~/platform/sealing/keyring";
import { readArguments } from "../arguments";
import { commandSettings, requireDatabaseFile } from "../command-settings";

export async function backup(args: string[]): Promise<void> {
  const { file, force } = readArguments(args, ["file"], ["force"]);
  const settings = commandSettings();
  requireDatabaseFile(settings);
  if (resolve(file) === settings.DATABASE_PATH) throw new Error(`${file} is the database itself.`);
  if (existsSync(file) && !force) throw new Error(`${file} already exists. Add --force to overwrite it.`);
  await mkdir(dirname(file), { recursive: true });
  const { files, missing, keys, missingKeys } = await writeBackup(
    settings,
    file,
    new Date(),
    connectMedia(settings),
  );
  console.log(`Backed up the database and ${files} media files to ${file}.`);
  if (keys > 0) {
    console.log(
      settings.DATA_KEY
        ? "It holds the keys, wrapped. It cannot be restored without this DATA_KEY: keep both, in different places."
        : "It holds the keys, and no DATA_KEY is set: whoever has this file can read every conversation.",
    );
    // Only for `doctor`, so a store that takes no writes must not fail the backup.
    await connectKeyStore(settings)
      .put(LAST_COPIED, Buffer.from(new Date().toISOString()))
      .catch(() => {});
  }
  if (missing) {
    console.warn(
      `${missing} media files were not found. Unless they were being added or erased just now, check DATA_DIR and BUCKET_NAME.`,
    );
  }
  requireEveryKey(missingKeys);
}

function requireEveryKey(missingKeys: number): void {
  if (missingKeys === 0) return;
  throw new Error(
    `The keys of ${missingKeys} marriages were not found, and those chats stay closed without them. \`dearly restore FILE --keys\` takes them from another \`dearly backup\`.`,
  );
}

export async function restore(args: string[]): Promise<void> {
  const { file, force = false, check, keys } = readArguments(args, ["file"], ["force", "check", "keys"]);
  const settings = commandSettings();
  if (check) {
    const { takenAt, missingKeys } = await verifyBackup(settings, file);
    requireEveryKey(missingKeys);
    return console.log(`The backup of ${takenAt.toISOString()} is sound. Nothing was changed.`);
  }
  if (keys) {
    requireDatabaseFile(settings);
    const { restored, missingKeys } = await restoreKeys(settings, file);
    console.log(`Put back ${restored} keys. Nothing else was changed.`);
    return requireEveryKey(missingKeys);
  }
  const { takenAt, journalled, accounts, messages, files, missing, erasures, strays, missingKeys } =
    await restoreBackup(settings, file, force);
  const journalCoversIt = journalled && settings.BUCKET_NAME && Date.now() - takenAt.getTime() < JOURNAL_LIFE;
  const lines = [
    `Verified and restored the backup of ${takenAt.toISOString()} to ${settings.DATABASE_PATH}, with ${accounts} accounts, ${messages} messages and ${files} media files.`,
    journalCoversIt
      ? `Replayed ${erasures} erasures made since.`
      : `No record of erasures reaches back to it: whatever users have erased since is back${erasures > 0 ? `, but for ${erasures} marriages whose keys were destroyed` : ""}.`,
    missing > 0 && `${missing} media files are neither in the backup nor in storage.`,
    strays > 0 &&
      `${strays} stored files belong to nothing in this backup. A server on this database removes them in 24 hours.`,
  ];
  console.log(lines.filter(Boolean).join("\n"));
  requireEveryKey(missingKeys);
}
