import type { Queries } from "~/platform/database/database";
import { characterCount, tooLong } from "../../limits";
import { findMessage } from "../../messages/store/read";
import { Refusal } from "../../refusal";
import { profileProblem } from "../../safety/content";
import { excerpt, oneLine, tidy } from "../../text";
import type { MemoryContext } from "../conversation";
import { queueEmbedding } from "../embed";
import { classify } from "./classify";
import { type Fact, FactSheet } from "./fact-sheet";
import { requireFact, upToDate } from "./find";
import { FACT_LIMITS, type FactKind } from "./kinds";
import { revise, saysTheSame } from "./revise";

const FULL = `He can keep up to ${FACT_LIMITS.own} pinned or added memories. Please forget some first.`;
const LIST_MARK = /^(?:[-*•·–—▪◦‣]+|\d{1,3}[.)])(?:\s+|$)/u;

async function edit<Result>(
  ctx: MemoryContext,
  companionId: string,
  change: (sheet: FactSheet, tx: Queries) => Promise<Result>,
): Promise<Result> {
  const conversation = await upToDate(ctx, companionId);
  return ctx.db.$transaction(async (tx) => {
    const result = await change(await FactSheet.read(tx, conversation), tx);
    await queueEmbedding(tx, companionId);
    return result;
  });
}

function problemWith(text: string, label: string): string | undefined {
  return characterCount(text) > FACT_LIMITS.length
    ? tooLong(label, FACT_LIMITS.length)
    : profileProblem(text);
}

/** One fact a line. Nothing is stored unless every line can be. */
export async function addNotes(ctx: MemoryContext, companionId: string, notes: string) {
  const lines = tidy(notes)
    .split("\n")
    .map((line) => oneLine(line).replace(LIST_MARK, ""));
  const texts = lines.filter((line) => /[\p{L}\p{N}]/u.test(line));
  if (texts.length === 0) throw Refusal.of("notes", "Please write something for him to remember");
  if (texts.length > FACT_LIMITS.own)
    throw Refusal.of("notes", `Please add at most ${FACT_LIMITS.own} lines`);
  for (const [at, line] of lines.entries()) {
    const problem = problemWith(line, "Each line");
    if (problem) throw Refusal.of("notes", `Line ${at + 1} (“${excerpt(line, 24)}”): ${problem}`);
  }

  return edit(ctx, companionId, async (sheet) => {
    const toldAt = ctx.clock.now();
    const older = new Set(sheet.current);
    const present = new Set(sheet.current.map(({ text }) => text.toLowerCase()));
    let added = 0;
    for (const text of texts) {
      if (present.has(text.toLowerCase())) continue;
      present.add(text.toLowerCase());
      // Lines that are pasted together do not correct one another.
      const revision = revise({ text, corrects: false, kept: true }, [...older], toldAt, "note");
      if (!revision) continue;
      for (const replaced of revision.replaces) older.delete(replaced);
      await sheet.add(revision, { source: "added", toldAt });
      added++;
    }
    if (sheet.room < 0) throw Refusal.of("notes", FULL);
    return { added, known: texts.length - added };
  });
}

export async function correctFact(
  ctx: MemoryContext,
  companionId: string,
  id: number,
  typed: string,
): Promise<Fact> {
  const text = oneLine(typed);
  const problem = text ? problemWith(text, "A memory") : "Please write what he should remember instead";
  if (problem) throw Refusal.of("text", problem);
  return edit(ctx, companionId, async (sheet) => {
    const old = requireFact(sheet, id);
    if (old.text === text) return old;
    const { kind = old.kind as FactKind, subject = old.subject ?? undefined } = classify(text) ?? {};
    const source = old.source === "kept-his" ? "kept-his" : "corrected";
    const fact = await sheet.add(
      { text, kind, subject, replaces: [old] },
      { source, toldAt: ctx.clock.now() },
    );
    if (sheet.room < 0) throw Refusal.of("text", FULL);
    return fact;
  });
}

export function pinFact(ctx: MemoryContext, companionId: string, id: number, pinned: boolean): Promise<Fact> {
  return edit(ctx, companionId, async (sheet, tx) => {
    const fact = requireFact(sheet, id);
    if (pinned && !fact.pinned && fact.source === "said" && sheet.room < 1) throw new Refusal(FULL);
    await tx.fact.updateMany({ where: { companionId, thread: fact.thread }, data: { pinned } });
    return fact;
  });
}

/** "Remember this": pins the whole of a message, his or the user's. */
export function rememberMessage(ctx: MemoryContext, companionId: string, messageId: number): Promise<Fact> {
  return edit(ctx, companionId, async (sheet, tx) => {
    const message = await findMessage(tx, companionId, messageId, { sender: "couple" });
    if (message?.status !== "sent") throw new Refusal("That message is no longer in the chat.", "missing");
    const text = excerpt(oneLine(message.content), FACT_LIMITS.length - 1);
    if (!text) throw new Refusal("That message has no words to remember.");
    if (sheet.room < 1) throw new Refusal(FULL);

    const drawn = sheet.current.filter((fact) => fact.messageId === messageId);
    const same = drawn.find((fact) => saysTheSame(fact.text, text));
    if (same) return tx.fact.update({ where: { id: same.id }, data: { pinned: true } });
    // It takes the place of a lone fact drawn from it, so that a later correction still finds it.
    const [only] =
      drawn.length === 1 && text.toLowerCase().includes(drawn[0]?.text.toLowerCase() ?? "") ? drawn : [];
    if (only)
      return tx.fact.update({
        where: { id: only.id },
        data: { text, pinned: true, source: "kept", meaning: null },
      });
    const source = message.sender === "user" ? "kept" : "kept-his";
    const revision = { text, kind: "note" as const, subject: undefined, replaces: [] };
    return sheet.add(revision, { source, messageId, toldAt: message.createdAt, pinned: true });
  });
}
