import type { RefusalCode } from "~/domain/refusal";

export const STATUSES: Record<RefusalCode, number> = {
  invalid: 400,
  "wrong-login": 401,
  "needs-plan": 402,
  forbidden: 403,
  missing: 404,
  conflict: 409,
  "too-large": 413,
  unreadable: 415,
  "nothing-heard": 422,
  "too-often": 429,
  "our-fault": 500,
  "provider-fault": 502,
  unavailable: 503,
  "storage-full": 507,
};
