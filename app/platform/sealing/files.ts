// A sealed file is the mark, the length and the name of its key, and the sealed bytes.
import type { Database } from "../database/database";
import type { MediaStore } from "../media/store";
import { isSealed, MARK, open, seal } from "./envelope";
import type { Keyring } from "./keyring";
import { FILES } from "./state";
import { isFinished } from "./sweep";

const NAME_AT = MARK.length + 1;

function partsOf(file: Buffer) {
  const bodyAt = NAME_AT + (file[MARK.length] ?? 0);
  return { keyName: file.toString("latin1", NAME_AT, bodyAt), body: file.subarray(bodyAt) };
}

/** Undefined for a file that is not sealed. */
export const keyNameIn = (file: Buffer) => (isSealed(file) ? partsOf(file).keyName : undefined);

/** Undefined if it was changed, or stored under another name. */
export async function openFile(keys: Keyring, key: string, file: Buffer): Promise<Buffer | undefined> {
  const { keyName, body } = partsOf(file);
  if (!/^[\w-]+\.\w+$/.test(keyName)) return undefined;
  return open(await keys.require(keyName), `file ${key}`, body) as Buffer | undefined;
}

export interface SealedFiles extends MediaStore {
  /** Seals a stored file with its owner's key, unless that is done or the file has gone. */
  sealInPlace(key: string): Promise<void>;
}

/** A file that belongs to a Media row is sealed with its user's key. Those in folders belong to nobody. */
export function sealedFiles(store: MediaStore, db: Database, keys: Keyring): SealedFiles {
  const isShared = (key: string) => key.includes("/");
  const ownerOf = async (key: string) =>
    (await db.$rows<{ userId: string }>("SELECT userId FROM Media WHERE id = ?", key.replace(/\..*/, "")))[0]
      ?.userId;

  async function putSealed(key: string, bytes: Uint8Array, keyName: string): Promise<void> {
    const body = seal(await keys.require(keyName), `file ${key}`, bytes);
    await store.put(
      key,
      Buffer.concat([MARK, Buffer.of(keyName.length), Buffer.from(keyName, "latin1"), body]),
    );
  }

  async function sealInPlace(key: string): Promise<void> {
    const userId = await ownerOf(key);
    const keyName = userId && (await db.$keyFor(userId));
    const file = keyName && (await store.get(key));
    if (!file || keyNameIn(file) === keyName) return;
    // After a restore from before sealing, a file can be under a key that the database no longer names.
    if (isSealed(file) && (await keys.load(partsOf(file).keyName)) === "missing") return;
    const bytes = isSealed(file) ? await openFile(keys, key, file) : file;
    if (bytes) await putSealed(key, bytes, keyName);
    // An erasure that ran meanwhile has just been undone.
    if (!(await ownerOf(key))) await store.remove(key);
  }

  return {
    sealInPlace,
    remove: (key) => store.remove(key),
    async put(key, bytes) {
      if (isShared(key)) return store.put(key, bytes);
      const userId = await ownerOf(key);
      if (!userId) throw new Error("The file's row has been erased.");
      const keyName = await db.$keyFor(userId);
      if (keyName) return putSealed(key, bytes, keyName);
      await store.put(key, bytes);
      // Sealing may have begun, and passed this row, while the file was on its way.
      await sealInPlace(key);
    },
    async get(key) {
      const file = await store.get(key);
      if (!file || isShared(key)) return file;
      const bytes = isSealed(file)
        ? await openFile(keys, key, file)
        : (await isFinished(db, FILES))
          ? undefined
          : file;
      if (!bytes) db.$reportDamage(`file ${key}`);
      return bytes;
    },
  };
}
