// Trains the named heads, or all of them, from training/, and prints what cross-validation makes of each.
// --mistakes CUT also lists the examples that fall on the wrong side of that probability.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import type { StoredHead } from "~/services/reader/head";
import { cachedEncoder } from "./heads/cached-encoder";
import { calibrate, fitTo, margin, probability, type Row, rowsOf, type Strengths, store } from "./heads/fit";
import { READER_RECIPES } from "./heads/reader-recipes";
import { RECIPES, type Recipe } from "./heads/recipes";

const FOLDS = 5;
const CUTS = [0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.9];
/** Which label applies is a lesser question than whether any does, and is not cross-validated. */
const ROUGHLY = { slope: 3, shift: 0 };

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { mistakes: { type: "string" } },
});

function report(rows: Row[], chances: number[]) {
  const groups = new Map<string, number[]>();
  rows.forEach(({ source, language }, at) => {
    const name = `${source}${language === "en" ? "" : ", not English"}`;
    groups
      .set(name, groups.get(name) ?? [])
      .get(name)
      ?.push(chances[at] ?? 0);
  });
  console.log("% at or over".padEnd(46) + CUTS.map((cut) => String(cut).padStart(6)).join(""));
  for (const [name, all] of [...groups].sort()) {
    const shares = CUTS.map((cut) => (100 * all.filter((chance) => chance >= cut).length) / all.length);
    console.log(
      `${name} (${all.length})`.padEnd(46) + shares.map((share) => share.toFixed(1).padStart(6)).join(""),
    );
  }
}

async function train(name: string, recipe: Recipe): Promise<StoredHead> {
  const examples = recipe.examples();
  const vectors = recipe.meaning ? await encoder.embed(examples.map(({ text }) => text)) : [];
  const { rows, names } = rowsOf(examples, vectors);
  const [none, ...labels] = recipe.labels;
  const isAny = (row: Row) => row.label !== none;

  function trainAny(by: Strengths) {
    const folds = Array.from({ length: FOLDS }, (_, fold) =>
      fitTo(
        rows.filter((_, at) => at % FOLDS !== fold),
        isAny,
        by,
      ),
    );
    const margins = rows.map((row, at) => margin(folds[at % FOLDS] as (typeof folds)[number], row));
    const calibration = calibrate(margins, rows.map(isAny));
    const chances = margins.map((score) => probability(score, calibration));
    console.log(`\n${name}, by ${by.meaning ? "meaning and words" : "words alone"}, over ${FOLDS} folds`);
    report(rows, chances);
    rows.forEach((row, at) => {
      const chance = chances[at] ?? 0;
      const wrong = flags.mistakes && by.meaning && chance >= Number(flags.mistakes) !== isAny(row);
      if (wrong) console.log(`${chance.toFixed(2)} ${row.source} | ${row.text}`);
    });
    return store(fitTo(rows, isAny, by), names, calibration);
  }

  const trainWhich = (label: string) =>
    store(
      fitTo(rows.filter(isAny), (row) => row.label === label, {
        meaning: recipe.meaning,
        words: recipe.words,
      }),
      names,
      ROUGHLY,
    );
  return {
    any: recipe.meaning ? trainAny(recipe) : { bias: 0, meaning: "", words: "" },
    anyByWords: trainAny({ meaning: 0, words: 0.3 }),
    which: labels.length > 1 ? labels.map(trainWhich) : [],
  };
}

const recipes: Record<string, Recipe> = { ...RECIPES, ...READER_RECIPES };
const encoder = cachedEncoder();
for (const name of positionals.length ? positionals : Object.keys(recipes)) {
  const recipe = recipes[name];
  if (!recipe) throw new Error(`There is no head called ${name}`);
  const head = await train(name, recipe);
  writeFileSync(`app/services/reader/weights/${name}.json`, `${JSON.stringify(head, null, 2)}\n`);
}
encoder.close();
