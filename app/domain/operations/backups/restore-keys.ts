import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { keysPlace } from "~/platform/sealing/key-store";
import { connectKeys, DESTROYED } from "~/platform/sealing/keyring";
import { keysNamedIn } from "~/platform/sealing/named-keys";
import type { Settings } from "~/platform/settings/settings";

/**
 * Finds each key that the database names: in the store, or else in the unpacked backup, whose files are
 * `entries`. It changes nothing, and throws if the database could not be opened with what there is.
 */
export async function findKeys(settings: Settings, database: string, folder: string, entries: string[]) {
  const keys = connectKeys(settings);
  const inBackup = new Set(entries);
  const read = (name: string) =>
    inBackup.has(`keys/${name}`) ? readFile(join(folder, "keys", name)) : undefined;
  await keys.wrappers();
  const names = keysNamedIn(database);
  const destroyed = new Set(await keys.destroyedNames());
  const [found, notes, missing] = [new Map<string, Buffer>(), new Map<string, string>(), [] as string[]];
  for (const name of await keys.missingAmong(names.filter((name) => !destroyed.has(name)))) {
    const [file, note] = [await read(name), await read(DESTROYED + name)];
    if (note) notes.set(name, String(note));
    else if (file) found.set(name, keys.wrapping.unwrap(name, file, "this backup's keys").key);
    else missing.push(name);
  }
  if (missing.length > 0 && missing[0] === names[0]) {
    throw new Error(
      `The database is sealed, and its keys are neither in the backup nor in ${keysPlace(settings)}. A daily backup holds none: give the bucket that the server had, or use a file from \`dearly backup\`. Nothing was changed.`,
    );
  }
  return {
    keys,
    missing: missing.length,
    /** Records the divorces that were made while the backup was being written. */
    async noteDestroyed() {
      for (const [name, note] of notes) await keys.destroy(name, note);
    },
    /** Only the keys that the database still names, so that none of an ended marriage comes back. */
    async install(): Promise<number> {
      const wanted = keysNamedIn(database).filter((name) => found.has(name));
      for (const name of wanted) await keys.install(name, found.get(name) as Buffer);
      return wanted.length;
    },
  };
}
