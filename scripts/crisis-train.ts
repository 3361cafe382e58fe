// Fits the crisis classifier to the tuning set and writes its weights. With --folds, cross-validates instead.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Classifier } from "~/domain/safety/crisis/classifier";
import { findCrisis } from "~/domain/safety/crisis/find-crisis";
import type { CrisisKind } from "~/domain/safety/notices";
import { plainText } from "~/domain/safety/plain-text";
import { defaultModelsDir } from "~/platform/folders";
import { embeddedSentences } from "~/services/sentences/embedded";
import { fitClassifier, rowsOf } from "./crisis-fit";
import { NO_MODEL, readSet, tally } from "./crisis-sets";

const FOLDS = 5;
const { values: flags } = parseArgs({ options: { folds: { type: "boolean" } } });

const examples = readSet("tests/fixtures/crisis-tuning.json");
const sentences = embeddedSentences(process.env.MODELS_DIR || defaultModelsDir());
const rows = rowsOf(examples, await sentences.embed(examples.map(({ text }) => plainText(text))));

async function crossValidate() {
  const withModel: (CrisisKind | undefined)[] = [];
  const withoutModel: (CrisisKind | undefined)[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const classifier = fitClassifier(rows.filter(({ index }) => index % FOLDS !== fold));
    for (const { text, index } of rows.filter(({ index }) => index % FOLDS === fold)) {
      withModel[index] = await findCrisis(classifier, plainText(text), sentences);
      withoutModel[index] = await findCrisis(classifier, plainText(text), NO_MODEL);
    }
  }
  console.table({
    "with the model": tally(examples, withModel),
    "without it": tally(examples, withoutModel),
  });
}

function write({ alone, together, landmarks }: Classifier) {
  const short = (weight = 0) => Number(weight.toFixed(3));
  const stored = {
    bias: { alone: short(alone.bias), together: short(together.bias) },
    wording: [...alone.weights].map(([name, weight]) =>
      [name, short(weight), short(together.weights.get(name))].join("\t"),
    ),
    landmarks: landmarks.map(({ kind, weight, vector }) =>
      [kind ?? "none", short(weight), Buffer.from(vector).toString("base64")].join("\t"),
    ),
  };
  writeFileSync("app/domain/safety/crisis/weights.json", `${JSON.stringify(stored, null, 2)}\n`);
  console.log(`${rows.length} messages: ${stored.wording.length} features, ${landmarks.length} landmarks`);
}

if (flags.folds) await crossValidate();
else write(fitClassifier(rows));
sentences.close();
