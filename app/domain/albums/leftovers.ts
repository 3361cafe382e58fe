import { HOUR, later } from "~/platform/clock";
import type { Context } from "../context";

export async function dropLeftoverPictures({ db, clock }: Context): Promise<void> {
  const old = { createdAt: { lt: later(clock.now(), -HOUR) } };
  // Stored just before a crash, and so never delivered.
  await db.media.deleteMany({ where: { ...old, kind: "picture", albumPicture: null } });
  await db.album.deleteMany({
    where: { ...old, theme: "single", pictures: { none: { state: { in: ["pending", "delivered"] } } } },
  });
}
