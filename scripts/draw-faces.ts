// Draws the ready-made husbands into public/faces. Run it after changing their looks or the illustration.
import { mkdirSync } from "node:fs";
import sharp from "sharp";
import { consistentSeed, looksSchema, pictureSeed } from "~/domain/companions/profile";
import { READY_MADE } from "~/domain/companions/ready-made";
import { drawPortrait } from "~/services/images/illustration/draw";

mkdirSync("public/faces", { recursive: true });
for (const [id, { fields, ownSeed }] of Object.entries(READY_MADE)) {
  const looks = looksSchema.parse(fields);
  const svg = drawPortrait(looks, pictureSeed({ consistentSeed: consistentSeed(looks), ownSeed }));
  await sharp(Buffer.from(svg)).resize(240, 300).webp({ quality: 72 }).toFile(`public/faces/${id}.webp`);
}
