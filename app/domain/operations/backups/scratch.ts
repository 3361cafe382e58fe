import { randomUUID } from "node:crypto";
import { type FileHandle, mkdir, mkdtemp, open, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { requireRoomFor } from "~/platform/disk-space";
import type { Settings } from "~/platform/settings/settings";

const scratchOf = (settings: Settings) => join(settings.DATA_DIR, "scratch");

/** Lends a private folder on the data volume, since the system's temporary one is often small or in memory. */
export async function inScratch<Result>(settings: Settings, use: (folder: string) => Promise<Result>) {
  await mkdir(scratchOf(settings), { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(scratchOf(settings), `${process.pid}-`));
  try {
    return await use(folder);
  } finally {
    // An unpacking that has failed may still be writing its last files.
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A file without a name, which the system frees when it is closed or the process dies. Erasure need never find it. */
export async function openScratchFile(settings: Settings): Promise<FileHandle> {
  await mkdir(scratchOf(settings), { recursive: true, mode: 0o700 });
  requireRoomFor(settings);
  const path = join(scratchOf(settings), `${process.pid}-${randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  await rm(path).catch(async (error) => {
    await file.close();
    throw error;
  });
  return file;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** At start-up. A backup that was killed leaves a copy of the database, which erasure would never reach. */
export async function clearScratch(settings: Settings): Promise<void> {
  for (const name of await readdir(scratchOf(settings)).catch(() => [])) {
    const pid = Number.parseInt(name, 10);
    // In a container, the process before a restart had this one's id.
    if (pid === process.pid || !isRunning(pid))
      await rm(join(scratchOf(settings), name), { recursive: true });
  }
}
