import type { Queries } from "~/platform/database/database";
import { utcDay } from "./days";

/** Everything that is counted for the console. Names are stored, so one that has been released never changes. */
export type TallyName =
  // Accounts, on the day on which they signed up. `converted` paid after a preview.
  | "signedUp"
  | "married"
  | "previewed"
  | "paid"
  | "converted"
  // Accounts that sent a message. A week's count is on its Monday.
  | "active.day"
  | "active.week"
  // The same, on the day or week of their signup. The label is how many days or weeks later.
  | "retained.day"
  | "retained.week"
  // Cents, on the day of payment. The label is the plan, and the detail the method, or how it was taken back.
  | "revenue"
  | "takenBack"
  // Users whose subscription began or ceased to renew, and the change in monthly cents.
  | "renewal.started"
  | "renewal.stopped"
  | "renewal.cents"
  // Dollars. The label is the payer's plan, and the detail the provider.
  | "spend"
  // The label is the chat model, and for a reply the detail is the prompt's version.
  | `marriage.${"begun" | "paid" | "ended"}`
  | `reply.${"sent" | "failed" | "regenerated" | "up" | "down" | "reported" | "waitedMs" | "slower"}`
  | `reply.within.${number}`
  | `care.${"fellBack" | "ageQuestion" | "underage" | "suspended"}`
  | `refused.${"message" | "picture" | "reply"}`
  // On the day that an installation with earlier data began to count.
  | "upgraded";

interface Entry {
  amount?: number;
  label?: string;
  detail?: string;
}

/** Adds to a day's count. Call it in the transaction that does the thing, so that counting costs no write of its own. */
export async function tally(
  tx: Queries,
  name: TallyName,
  when: Date | string,
  { amount = 1, label = "", detail = "" }: Entry = {},
): Promise<void> {
  const day = typeof when === "string" ? when : utcDay(when);
  await tx.$executeRaw`INSERT INTO Tally (name, day, label, detail, amount)
    VALUES (${name}, ${day}, ${label}, ${detail}, ${amount})
    ON CONFLICT DO UPDATE SET amount = amount + excluded.amount`;
}
