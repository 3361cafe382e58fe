import { DAY, later } from "~/platform/clock";

// The console's figures are kept by UTC day, written YYYY-MM-DD. A week is named by its Monday.

export const utcDay = (time: Date) => time.toISOString().slice(0, 10);

export const utcMonth = (time: Date) => time.toISOString().slice(0, 7);

export const addDays = (day: string, days: number) => utcDay(later(new Date(day), days * DAY));

export const daysBetween = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / DAY;

export const mondayOf = (day: string) => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
