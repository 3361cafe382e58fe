import { randomUUID } from "node:crypto";
import type { Context } from "../context";
import { conversationFor } from "../memory/conversation";
import { queueDrawing } from "../memory/facts/draw";
import { FactSheet, wordingOf } from "../memory/facts/fact-sheet";
import { FACT_LIMITS } from "../memory/facts/kinds";
import { findByKeys } from "../messages/store/merge";
import { judgeContent, profileProblem } from "../safety/content";
import { excerpt, oneLine } from "../text";
import { pacer } from "./pace";
import { type Brought, itemsOf, keyOf, leaveOut, type Memory, type Version } from "./parts";
import { commitStep, type Placing } from "./placing";

const VERSIONS_KEPT = 10;

/** Undefined if it could not have been said or typed here. */
function checked(version: Version): Version | undefined {
  const text = excerpt(oneLine(version.text), FACT_LIMITS.length);
  const { explicit, forbidden } = judgeContent(text);
  const wasTyped = version.source === "added" || version.source === "corrected";
  if (!text || forbidden || (wasTyped && profileProblem(text))) return undefined;
  // A prompt takes a drawn fact for clean, and judges the others.
  return { ...version, text, source: explicit && version.source === "said" ? "kept" : version.source };
}

export async function placeMemories(ctx: Context, placing: Placing): Promise<void> {
  const { couple, row, summary, part } = placing;
  const companionId = couple.companion.id;
  const pace = pacer();
  const memories: (Memory & { print: number })[] = [];
  for (const { versions, print } of itemsOf<Memory>(part)) {
    const allowed = versions.slice(-VERSIONS_KEPT).map(checked);
    if (allowed.at(-1))
      memories.push({ print, versions: allowed.filter((version) => version !== undefined) });
    else leaveOut(summary, "forbidden");
    summary.handled++;
    await pace();
  }

  await commitStep(ctx, placing, async (tx) => {
    const keys = memories.flatMap(({ versions }) =>
      versions.flatMap(({ n }) => (n === undefined ? [] : keyOf(row.id, n))),
    );
    const messageIds = new Map((await findByKeys(tx, companionId, keys)).map(({ key, id }) => [key, id]));
    const messageOf = ({ n }: Version) => messageIds.get(keyOf(row.id, n ?? ""));
    const sheet = await FactSheet.read(tx, conversationFor(couple));
    // With the corrected ones, which must not come back as true.
    const present = new Set(sheet.all.map(({ text }) => wordingOf(text)));
    let { room } = sheet;
    const brought: Brought[] = [];
    for (const { versions, print } of memories) {
      const latest = versions.at(-1) as Version;
      const takesRoom = latest.pinned || latest.source !== "said";
      if (latest.n !== undefined && !messageOf(latest)) leaveOut(summary, "forbidden");
      else if (!summary.single && present.has(wordingOf(latest.text))) leaveOut(summary, "known");
      else if (takesRoom && room-- <= 0) leaveOut(summary, "room");
      else {
        const thread = randomUUID();
        let id = 0;
        for (const version of versions) {
          const { text, kind, source, pinned, toldAt, happensOn } = version;
          const dates = {
            toldAt: new Date(toldAt),
            happensOn: happensOn === undefined ? null : new Date(happensOn),
          };
          const data = {
            companionId,
            thread,
            text,
            kind,
            source,
            pinned,
            messageId: messageOf(version),
            ...dates,
          };
          ({ id } = await tx.fact.create({ data }));
        }
        brought.push([id, print]);
      }
    }
    summary.brought.memories += brought.length;
    await (await FactSheet.read(tx, conversationFor(couple))).trim();
    await queueDrawing(tx, companionId);
    return { brought };
  });
}
