import type { Queries } from "~/platform/database/database";
import type { CrisisKind } from "~/services/reader/labels";
import type { Context } from "../context";

export interface YearOfReferrals {
  year: number;
  counts: Partial<Record<CrisisKind, number>>;
  total: number;
  /** How many of the total were answered with "That's not what I meant". */
  dismissed: number;
}

export async function countReferral(db: Queries, kind: CrisisKind, now: Date): Promise<void> {
  const year = now.getUTCFullYear();
  await db.referralCount.upsert({
    where: { year_kind: { year, kind } },
    create: { year, kind, count: 1 },
    update: { count: { increment: 1 } },
  });
}

export async function countDismissal(db: Queries, referredAt: Date): Promise<void> {
  const year = referredAt.getUTCFullYear();
  await db.dismissalCount.upsert({
    where: { year },
    create: { year, count: 1 },
    update: { count: { increment: 1 } },
  });
}

/** Newest first. The current year is always there, even at zero. */
export async function referralsByYear({ db, clock }: Context): Promise<YearOfReferrals[]> {
  const rows = await db.referralCount.findMany();
  const dismissals = await db.dismissalCount.findMany();
  const years = new Set([clock.now().getUTCFullYear(), ...rows.map((row) => row.year)]);
  return [...years]
    .sort((one, other) => other - one)
    .map((year) => {
      const ofYear = rows.filter((row) => row.year === year);
      return {
        year,
        counts: Object.fromEntries(ofYear.map((row) => [row.kind, row.count])),
        total: ofYear.reduce((sum, row) => sum + row.count, 0),
        dismissed: dismissals.find((row) => row.year === year)?.count ?? 0,
      };
    });
}
