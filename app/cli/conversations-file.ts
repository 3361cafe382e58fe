import { readFile } from "node:fs/promises";
import { type LabelledConversation, parseConversations } from "~/domain/memory/evaluation/file";

export async function readConversations(path: string): Promise<LabelledConversation[]> {
  try {
    return parseConversations(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw new Error(`Cannot use ${path}.\n${(error as Error).message}`);
  }
}
