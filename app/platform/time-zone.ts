import { IANAZone, Info, type Zone } from "luxon";
import { DAY } from "./clock";

const MOST_DAYS = 2000;

/** Asking the system for an offset is slow, and on most days it is the same at both ends. */
class RememberingZone extends IANAZone<true> {
  readonly #atStartOf = new Map<number, number>();

  override offset(at: number): number {
    const day = Math.floor(at / DAY);
    const offset = this.#offsetOn(day);
    return offset === this.#offsetOn(day + 1) ? offset : super.offset(at);
  }

  #offsetOn(day: number): number {
    if (this.#atStartOf.size > MOST_DAYS) this.#atStartOf.clear();
    const offset = this.#atStartOf.get(day) ?? super.offset(day * DAY);
    this.#atStartOf.set(day, offset);
    return offset;
  }
}

const zones = new Map<string, Zone>();

/** A user's zone, for the paths that every page or reply takes. Until they choose one, it is UTC. */
export function zoneNamed(chosen: string | null): Zone {
  const name = chosen ?? "UTC";
  const plain = Info.normalizeZone(name);
  // Such as "UTC-5", which a time with an offset has.
  if (plain.isUniversal) return plain;
  const zone = zones.get(name) ?? new RememberingZone(name);
  zones.set(name, zone);
  return zone;
}
