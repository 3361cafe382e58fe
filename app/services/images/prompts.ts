import type { Looks } from "./looks";

const ETHNICITY: Record<Looks["ethnicity"], string> = {
  asian: "Asian",
  black: "Black",
  hispanic: "Hispanic",
  white: "white",
  mixed: "mixed-race",
};

const BUILD: Record<Looks["bodyType"], string> = {
  athletic: "an athletic build",
  slim: "a slim build",
  muscular: "a muscular, broad-shouldered build",
  average: "an average build",
};

const HAIR: Record<Looks["hairLength"], (color: string) => string> = {
  short: (color) => `short ${color} hair`,
  medium: (color) => `medium-length ${color} hair`,
  long: (color) => `long ${color} hair that reaches his shoulders`,
  "short-locs": (color) => `short, well-kept ${color} locs`,
  "long-locs": (color) => `long, well-kept ${color} locs past his shoulders`,
};

const BEARD: Record<NonNullable<Looks["beard"]>, string> = {
  none: "a clean-shaven face",
  stubble: "stubble",
  short: "a short beard",
  full: "a full beard",
  goatee: "a goatee",
};

// Image models draw "18" as a schoolboy, so the youngest are asked for as plainly grown men.
function ageWords(age: number): string {
  return age < 25 ? "in his twenties, a grown man with mature features" : `aged ${age}`;
}

function describe(looks: Looks): string {
  const { beard, glasses, lookNote } = looks;
  const features = [
    `${looks.eyeColor} eyes`,
    HAIR[looks.hairLength](looks.hairColor),
    beard && BEARD[beard],
    glasses === "yes" && "glasses",
  ];
  return (
    `a handsome adult ${ETHNICITY[looks.ethnicity]} man ${ageWords(looks.age)}, ` +
    `with ${features.filter(Boolean).join(", ")} and ${BUILD[looks.bodyType]}${lookNote ? ` (${lookNote})` : ""}`
  );
}

export function portraitPrompt(looks: Looks): string {
  return (
    `Head-and-shoulders portrait photograph of ${describe(looks)}. He is a fictional person. ` +
    "He wears a well-cut shirt and looks into the camera with a warm, relaxed smile. " +
    "His face is centred in the upper half of the frame. Soft window light, a plain warm background, " +
    "85 mm lens, natural skin texture."
  );
}

interface Scene {
  looks: Looks;
  /** Completes "Show him …". */
  scene: string;
  /** What kind of portrait goes with the prompt, if one does. */
  reference?: "photograph" | "illustration";
  mature: boolean;
}

// A drawn face made into a photograph comes out as a different man each time, so a drawing stays a drawing.
const MEDIUM = {
  photograph: "A candid, natural photograph",
  illustration: "An editorial illustration in the style of the reference image",
};

export function scenePrompt({ looks, scene, reference, mature }: Scene): string {
  return [
    `${MEDIUM[reference ?? "photograph"]} of ${describe(looks)}.`,
    reference && "He is the man in the reference image: keep his face and hair exactly.",
    `Show him ${scene}.`,
    "He is a fictional adult, and the only person in the picture. It has no lettering.",
    !mature && "It is tasteful and not sexual.",
  ]
    .filter(Boolean)
    .join(" ");
}
