export const FREQUENCIES = {
  daily: { label: "Every day", days: 1 },
  often: { label: "Every three days", days: 3 },
  weekly: { label: "Once a week", days: 7 },
} as const;

/** Hours on the user's own clock. */
export const TIMES_OF_DAY = {
  morning: { label: "Morning", hours: "9 am to noon", from: 9, until: 12 },
  afternoon: { label: "Afternoon", hours: "Noon to 5 pm", from: 12, until: 17 },
  evening: { label: "Evening", hours: "5 to 8 pm", from: 17, until: 20 },
  late: { label: "Late evening", hours: "8 to 10 pm, never by SMS", from: 20, until: 22 },
  any: { label: "Surprise me", hours: "9 am to 8 pm", from: 9, until: 20 },
} as const;

export type Frequency = keyof typeof FREQUENCIES;
export type TimeOfDay = keyof typeof TIMES_OF_DAY;

/** After this many unanswered check-ins in a row, he waits until the user writes. */
export const MOST_IGNORED = 4;

export interface CheckInChoices {
  frequency: string;
  timeOfDay: string;
  timeZone: string | null;
  bySms: boolean;
  /** Absent when the operator has not set SMS up. */
  sms?: "on" | "off";
  /** What to expect, while check-ins are on. */
  outlook?: string;
}
