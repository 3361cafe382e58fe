import { DAY } from "~/platform/clock";
import { localTime, type MemoryContext } from "../conversation";
import { FactSheet } from "./fact-sheet";
import { upToDate } from "./find";
import type { FactKind, FactSource, FactView } from "./kinds";

/** The facts that hold, newest first. */
export async function listFacts(ctx: MemoryContext, companionId: string): Promise<FactView[]> {
  const conversation = await upToDate(ctx, companionId);
  const sheet = await FactSheet.read(ctx.db, conversation);
  const yesterday = ctx.clock.now().getTime() - DAY;
  const days = new Map<number, string>();
  const dayOf = (at: Date) => {
    const day = days.get(at.getTime()) ?? localTime(at, conversation).toFormat("DD");
    days.set(at.getTime(), day);
    return day;
  };
  return sheet.current
    .sort((one, other) => +other.toldAt - +one.toldAt)
    .map((fact) => {
      const versions = sheet.threadOf(fact);
      return {
        id: fact.id,
        text: fact.text,
        kind: fact.kind as FactKind,
        source: fact.source as FactSource,
        pinned: fact.pinned,
        day: dayOf(fact.toldAt),
        messageId: versions.find(({ messageId }) => messageId)?.messageId ?? undefined,
        was: versions[1]?.text,
        past: fact.happensOn ? fact.happensOn.getTime() < yesterday : undefined,
      };
    });
}
