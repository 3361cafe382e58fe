import type { Cell, Unit } from "~/domain/operations/console/figures";

const numbers = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat("en-US", options).format;

const whole = numbers({ maximumFractionDigits: 0 });
const tenths = numbers({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
const hundredths = numbers({ maximumFractionDigits: 2 });
const cents = numbers({ style: "currency", currency: "USD" });
const fractionsOfCents = numbers({ style: "currency", currency: "USD", maximumFractionDigits: 4 });

export function formatted(cell: Cell | undefined, unit: Unit | undefined): string {
  if (typeof cell !== "number") return cell ?? "–";
  if (unit === "dollars") return Math.abs(cell) < 0.1 ? fractionsOfCents(cell) : cents(cell);
  if (unit === "percent") return `${tenths(cell)}%`;
  return unit === "seconds" ? `${hundredths(cell)} s` : whole(cell);
}
