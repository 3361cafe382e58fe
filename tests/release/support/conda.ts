import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { defaultModelsDir } from "~/platform/folders";

export const isOnPath = (program: string) => !spawnSync(program, ["version"]).error;

/** The program on PATH, or else conda-forge's build, installed beside the models. */
export function condaProgram(program: string, packageName: string): string {
  if (isOnPath(program)) return program;
  const prefix = join(defaultModelsDir(), "..", packageName);
  const path = join(prefix, "bin", program);
  if (!existsSync(path))
    execFileSync("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", packageName]);
  return path;
}
