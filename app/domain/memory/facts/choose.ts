import { DAY } from "~/platform/clock";
import { Comparer, vectorCount } from "~/services/sentences/compact-vectors";
import { type Conversation, localTime } from "../conversation";
import type { Question } from "../recall/question";
import { stemSet } from "../words";
import type { Fact } from "./fact-sheet";
import type { FactSource } from "./kinds";

const ROOM = {
  small: { relevant: 3, pinned: 4, near: 1, other: 0 },
  large: { relevant: 12, pinned: 40, near: 5, other: 20 },
};
const RELEVANT = 0.35;
const WORDS_WEIGHT = 0.7;

/** The facts that bear on the question, then the pinned ones, plans close to today, and the newest. */
export async function chooseFacts(
  facts: Fact[],
  question: Question,
  { small, now, corrections }: { small: boolean; now: Date; corrections: Fact[] },
): Promise<{ chosen: Fact[]; anyRelevant: boolean }> {
  const asked = [...stemSet(question.text)];
  const vector = asked.length > 0 && facts.some((fact) => fact.meaning) ? await question.vector() : undefined;
  const comparer = vector && new Comparer(vector);
  const similarities = facts.map(({ meaning }) =>
    meaning && vectorCount(meaning) ? comparer?.with(meaning) : 0,
  );
  const scored = facts
    .map((fact, at) => {
      const stems = stemSet(fact.text);
      const shared = asked.filter((stem) => stems.has(stem)).length / Math.min(asked.length, stems.size) || 0;
      return { fact, relevance: Math.max(similarities[at] ?? 0, WORDS_WEIGHT * shared) };
    })
    .sort((one, other) => other.relevance - one.relevance);

  const room = ROOM[small ? "small" : "large"];
  const relevant = scored.filter(({ relevance }) => relevance >= RELEVANT).map(({ fact }) => fact);
  const daysAway = ({ happensOn }: Fact) => (happensOn ? (happensOn.getTime() - now.getTime()) / DAY : 0);
  const near = facts
    .filter((fact) => fact.happensOn && daysAway(fact) > -3 && daysAway(fact) < (small ? 2 : 14))
    .sort((one, other) => Math.abs(daysAway(one)) - Math.abs(daysAway(other)));
  const chosen = new Set<Fact>();
  const take = (candidates: Fact[], count: number) => {
    for (const fact of [...new Set(candidates)].filter((one) => !chosen.has(one)).slice(0, count))
      chosen.add(fact);
  };
  take([...relevant, ...corrections], room.relevant);
  take(
    scored.map(({ fact }) => fact).filter((fact) => fact.pinned),
    room.pinned,
  );
  take(near, room.near);
  take(
    facts.filter((fact) => daysAway(fact) > -3),
    room.other,
  );
  return { chosen: [...chosen], anyRelevant: relevant.length > 0 };
}

const VERBS: Record<FactSource, string> = {
  said: "said",
  kept: "said",
  "kept-his": "said",
  added: "noted",
  corrected: "corrected this to",
};

export function factLine(fact: Fact, conversation: Conversation, now: Date): string {
  const who = fact.source === "kept-his" ? conversation.names.husband : "his partner";
  const day = localTime(fact.toldAt, conversation).toFormat(
    fact.happensOn ? "cccc d LLLL yyyy" : "d LLLL yyyy",
  );
  const timing = !fact.happensOn
    ? ""
    : fact.happensOn.getTime() + DAY < now.getTime()
      ? " (now past)"
      : " (coming up)";
  return `On ${day}, ${who} ${VERBS[fact.source as FactSource]}: "${fact.text}"${timing}`;
}
