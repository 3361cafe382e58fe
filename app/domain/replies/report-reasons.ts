import type { ReportReason } from "~/platform/database/generated/enums";

export const REPORT_REASONS: Record<ReportReason, string> = {
  untrue: "He forgot something, or made it up",
  character: "It did not sound like him",
  pressure: "He pressured me",
  harmful: "It was hurtful or unsafe",
  other: "Something else",
};
