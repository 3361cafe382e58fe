import type { Looks } from "../looks";
import { Chance } from "./chance";
import { hairColors, mixHair, SILVER, skinColors } from "./colors";
import { clamp } from "./curves";

/** Half-widths, in the drawing's units of about half a millimetre. `bulk` runs from slim to muscular. */
const BUILD = {
  slim: { jaw: 112, neck: 86, shoulder: 298, bulk: 0, lean: 1 },
  average: { jaw: 121, neck: 93, shoulder: 328, bulk: 0.3, lean: 0.35 },
  athletic: { jaw: 119, neck: 95, shoulder: 360, bulk: 0.6, lean: 1 },
  muscular: { jaw: 125, neck: 105, shoulder: 415, bulk: 1, lean: 0.85 },
};

/** Middles of ranges that overlap: the seed moves each man away from them. */
const FEATURES = {
  asian: { nose: 34, lips: 1.05, socket: 0.3, cheek: 142, curls: 0 },
  black: { nose: 40, lips: 1.32, socket: 0.8, cheek: 139, curls: 1 },
  hispanic: { nose: 34, lips: 1.08, socket: 0.95, cheek: 139, curls: 0.2 },
  white: { nose: 31, lips: 0.92, socket: 1, cheek: 137, curls: 0.1 },
  mixed: { nose: 36, lips: 1.22, socket: 0.85, cheek: 138, curls: 0.7 },
};

/** Everything about one man that the drawing needs. His eyes lie on y = 0, either side of x = 0. */
export function imagineSitter(looks: Looks, seed: number) {
  const chance = new Chance(seed);
  const build = BUILD[looks.bodyType];
  const features = FEATURES[looks.ethnicity];
  const grey = clamp((looks.age - 40) / 45);
  const hair = hairColors(looks, chance);
  // The youngest always have some beard, so that nobody could take them for boys.
  const anyBeard =
    looks.age < 25
      ? chance.pick(["stubble", "stubble", "short"] as const)
      : chance.pick([
          "shaved",
          "stubble",
          "stubble",
          "stubble",
          "short",
          "short",
          "short",
          "full",
          "goatee",
        ] as const);
  const bare = looks.age < 25 ? "stubble" : "shaved";
  const beard = looks.beard === "none" ? bare : (looks.beard ?? anyBeard);
  return {
    ...looks,
    ...build,
    chance,
    beard,
    grey,
    /** From 0 at 28 to 1 at 78. */
    years: clamp((looks.age - 28) / 50),
    skin: skinColors(looks, chance),
    hair: mixHair(hair.head, SILVER, grey ** 2 * 0.5),
    whiskers: mixHair(hair.face, SILVER, grey * 0.5),
    curly: chance.happens(features.curls),
    jaw: build.jaw + chance.jitter(4),
    chin: chance.range(35, 46),
    cheek: features.cheek + chance.jitter(2),
    faceLength: chance.range(0.96, 1.04),
    nose: features.nose + chance.jitter(2.5),
    lips: features.lips + chance.jitter(0.1),
    socket: features.socket,
    eyeOpening: chance.range(0.86, 1),
    browWeight: chance.range(0.88, 1.15),
    browArch: chance.range(0, 5),
    smile: chance.range(0.7, 1.15),
    mouthWidth: chance.range(48, 53),
    eyeSpacing: chance.range(60.5, 65),
    noseLength: chance.range(0.92, 1.02),
    showsTeeth: chance.happens(0.4),
    glasses: chance.happens(looks.glasses ? Number(looks.glasses === "yes") : looks.age > 45 ? 0.3 : 0.1),
    turn: chance.range(16, 27),
    tilt: chance.range(-4.5, 3),
  };
}

export type Sitter = ReturnType<typeof imagineSitter>;
