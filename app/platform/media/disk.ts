import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { MediaStore } from "./store";

export function diskStore(folder: string): MediaStore {
  return {
    async put(key, bytes) {
      const path = join(folder, key);
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await writeFile(`${path}.part`, bytes, { flush: true, mode: 0o600 });
      await rename(`${path}.part`, path);
    },
    get: (key) =>
      readFile(join(folder, key)).catch((error) => {
        if (error.code === "ENOENT") return undefined;
        throw error;
      }),
    async remove(key) {
      await rm(join(folder, key), { force: true });
      await rm(join(folder, `${key}.part`), { force: true });
    },
  };
}
