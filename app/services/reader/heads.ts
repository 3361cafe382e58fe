import { setImmediate as breathe } from "node:timers/promises";
import { headOf } from "./head";
import { LABELS } from "./labels";
import age from "./weights/age.json" with { type: "json" };
import crisis from "./weights/crisis.json" with { type: "json" };
import drama from "./weights/drama.json" with { type: "json" };
import imitation from "./weights/imitation.json" with { type: "json" };
import language from "./weights/language.json" with { type: "json" };
import leaving from "./weights/leaving.json" with { type: "json" };
import optOut from "./weights/optOut.json" with { type: "json" };
import picture from "./weights/picture.json" with { type: "json" };
import pressure from "./weights/pressure.json" with { type: "json" };
import promise from "./weights/promise.json" with { type: "json" };
import real from "./weights/real.json" with { type: "json" };
import sequel from "./weights/sequel.json" with { type: "json" };
import sexual from "./weights/sexual.json" with { type: "json" };

export const HEADS = {
  language: headOf(LABELS.language, language),
  crisis: headOf(LABELS.crisis, crisis),
  sequel: headOf(LABELS.sequel, sequel),
  age: headOf(LABELS.age, age),
  sexual: headOf(LABELS.sexual, sexual),
  real: headOf(LABELS.real, real),
  picture: headOf(LABELS.picture, picture),
  optOut: headOf(LABELS.optOut, optOut),
  leaving: headOf(LABELS.leaving, leaving),
  pressure: headOf(LABELS.pressure, pressure),
  promise: headOf(LABELS.promise, promise),
  imitation: headOf(LABELS.imitation, imitation),
  drama: headOf(LABELS.drama, drama),
};

/** Unpacks their weights one head at a time. A first message would need them all at once. */
export async function unpackHeads(): Promise<void> {
  for (const head of Object.values(HEADS)) await breathe(head(""));
}
