import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import { jobsOf } from "../jobs";
import { scrubSoon } from "../scrub";
import { forgetTexts } from "./forget";

export async function smsIsOn({ db }: Context, companionId: string): Promise<boolean> {
  return (await db.$rows("SELECT 1 FROM Phone WHERE companionId = ? AND enabled", companionId)).length > 0;
}

/** False when it was not on. */
export async function disableSms({ db }: Context, companionId: string): Promise<boolean> {
  const { count } = await db.phone.updateMany({
    where: { companionId, enabled: true },
    data: { enabled: false },
  });
  return count > 0;
}

export async function textsShowHisWords({ db }: Context, userId: string): Promise<boolean> {
  const companion = await db.companion.findUnique({ where: { userId }, select: { phone: true } });
  return companion?.phone?.discreet === false;
}

export async function setDiscreet({ db }: Context, companionId: string, discreet: boolean): Promise<void> {
  await db.phone.updateMany({ where: { companionId }, data: { discreet } });
}

/** The number and the log go, here and at Twilio. The messages stay in the chat. */
export async function eraseNumber(tx: Queries, companionId: string): Promise<void> {
  const where = { companionId };
  await forgetTexts(tx, companionId);
  await tx.job.deleteMany(jobsOf("texting.pass-on", { companionId }));
  await tx.text.deleteMany({ where });
  await tx.phoneCode.deleteMany({ where });
  await tx.phone.deleteMany({ where });
  await scrubSoon(tx);
}

export function removeNumber({ db }: Context, companionId: string): Promise<void> {
  return db.$transaction((tx) => eraseNumber(tx, companionId));
}
