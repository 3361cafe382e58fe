import { headOf } from "./head";
import claimWeights from "./weights/claim.json" with { type: "json" };
import lastingWeights from "./weights/lasting.json" with { type: "json" };
import recallingWeights from "./weights/recalling.json" with { type: "json" };
import specificWeights from "./weights/specific.json" with { type: "json" };
import topicWeights from "./weights/topic.json" with { type: "json" };

/** Whether a sentence or clause of the user's reveals a lasting fact. */
export const lasting = headOf(["passing", "lasting"], lastingWeights);

/** Whether a message asks him to recall something: of the user's, of his own, or of theirs together. */
export const recalling = headOf(["no", "mine", "his", "ours"], recallingWeights);

/** What a fact is about. */
export const topic = headOf(
  ["about", "person", "pet", "health", "home", "work", "taste", "past", "event"],
  topicWeights,
);

/** Whether a sentence of his states something about the user's life. */
export const claim = headOf(["no", "claim"], claimWeights);

/** Whether one word could be the answer to a question about someone's life. */
export const specific = headOf(["general", "specific"], specificWeights);
