import { MINUTE } from "~/platform/clock";
import { zoneNamed } from "~/platform/time-zone";
import type { Moment } from "./view";

export function instantOf(moment: Moment, zoneName: string | null | undefined, dayFirst?: boolean): number {
  const at = (dayFirst && moment.dayFirstAt) || moment.at;
  if (moment.exact) return at;
  const zone = zoneNamed(zoneName ?? null);
  return at - zone.offset(at - zone.offset(at) * MINUTE) * MINUTE;
}

/** The same for a time however its date was spelt, and whichever zone the user is in by now. */
export function identityOf({ at, exact }: Moment): number {
  const date = new Date(at);
  if (exact || date.getUTCDate() > 12) return at;
  return Math.min(at, date.setUTCMonth(date.getUTCDate() - 1, date.getUTCMonth() + 1));
}
