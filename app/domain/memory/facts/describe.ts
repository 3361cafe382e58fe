import { topic } from "~/services/reader/memory-heads";
import { compact } from "~/services/sentences/compact-vectors";
import type { Conversation } from "../conversation";
import { localTime } from "../conversation";
import { eventDay } from "./event-day";
import type { FactKind } from "./kinds";

/** What is worked out from a fact's words. Without the vector, that waits. */
export function describeFact(text: string, toldAt: Date, conversation: Conversation, vector?: Float32Array) {
  if (!vector) return { kind: "note", happensOn: null, meaning: null };
  const [[likeliest] = []] = Object.entries(topic(text, vector)).sort(([, one], [, other]) => other - one);
  const kind = (likeliest === "pet" ? "person" : likeliest) as FactKind;
  const day = kind === "event" ? eventDay(text, localTime(toldAt, conversation)) : undefined;
  return { kind, happensOn: day?.toJSDate() ?? null, meaning: compact([vector]) };
}
