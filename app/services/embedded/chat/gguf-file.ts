import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { downloadFailure, fetchModel, modelFolder } from "../model-files";
import { Progress } from "../progress";
import { convertToGguf } from "./convert";
import { KNOWN_NAMES, type KnownModel, knownModel } from "./known-models";

const convertedPath = (modelsDir: string, { source, precision }: KnownModel) =>
  join(modelsDir, `${basename(source.repository)}.${precision.name}.gguf`);

/** Where the GGUF file for a value of EMBEDDED_CHAT_MODEL is. Throws if it is not on this machine. */
export async function findGguf(modelsDir: string, model: string): Promise<string> {
  if (model.startsWith("hf:")) {
    const { resolveModelFile } = await import("node-llama-cpp");
    return resolveModelFile(model, { directory: modelsDir, download: false });
  }
  const known = knownModel(model);
  const path = known ? convertedPath(modelsDir, known) : resolve(model);
  if (existsSync(path)) return path;
  if (known) throw new Error(`${model} is not in ${modelsDir} yet. Starting the server downloads it.`);
  throw new Error(
    `There is no file at ${path}. Set EMBEDDED_CHAT_MODEL to a GGUF file's path, an hf: URI, or one of ${KNOWN_NAMES.join(", ")}, with :q4 after it for four bits.`,
  );
}

async function fetchAndConvert(modelsDir: string, known: KnownModel) {
  const { source, precision } = known;
  const path = convertedPath(modelsDir, known);
  if (existsSync(path)) return;
  const folder = modelFolder(modelsDir, source);
  await fetchModel(modelsDir, source);
  const progress = new Progress(`Converting ${basename(folder)}`);
  try {
    await convertToGguf(folder, path, precision, progress);
  } catch (error) {
    throw new Error(
      `Could not convert ${source.repository}: ${(error as Error).message}\n` +
        `Check the free space in ${modelsDir}, then run the same command again. ` +
        `If it fails again, delete ${folder} to download it afresh.`,
    );
  } finally {
    progress.end();
  }
  await rm(folder, { recursive: true });
}

async function fetchFromHub(modelsDir: string, uri: string) {
  const { resolveModelFile } = await import("node-llama-cpp");
  const progress = new Progress(`Downloading ${uri}`);
  try {
    await resolveModelFile(uri, {
      directory: modelsDir,
      cli: false,
      deleteTempFileOnCancel: false,
      onProgress: ({ downloadedSize, totalSize }) => progress.show(downloadedSize, totalSize),
    });
  } catch (error) {
    throw downloadFailure(uri, modelsDir, error);
  } finally {
    progress.end();
  }
}

export async function fetchGguf(modelsDir: string, model: string): Promise<void> {
  const known = knownModel(model);
  if (known) await fetchAndConvert(modelsDir, known);
  else if (model.startsWith("hf:")) await fetchFromHub(modelsDir, model);
  else await findGguf(modelsDir, model);
}
