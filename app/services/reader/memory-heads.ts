import { headOf } from "./head";
import lastingWeights from "./weights/lasting.json" with { type: "json" };
import recallingWeights from "./weights/recalling.json" with { type: "json" };

/** Whether a sentence or clause of the user's reveals a lasting fact. */
export const lasting = headOf(["passing", "lasting"], lastingWeights);

/** Whether a message asks him to recall something: of the user's, of his own, or of theirs together. */
export const recalling = headOf(["no", "mine", "his", "ours"], recallingWeights);
