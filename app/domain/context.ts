import type { Clock } from "~/platform/clock";
import type { Database } from "~/platform/database/database";
import type { JobKind } from "~/platform/jobs/queue";
import type { Log } from "~/platform/log";
import type { MediaStore } from "~/platform/media/store";
import type { Settings } from "~/platform/settings/settings";
import type { SharedWork } from "~/platform/shared-work";
import type { Turnstile } from "~/platform/turnstile";
import type { Services } from "~/services/services";
import type { EarlyQuestions } from "./memory/recall/early-questions";
import type { LiveChats } from "./messages/live";
import type { Meter } from "./operations/spend/meter";
import type { Rates } from "./rates";
import type { LiveVoices } from "./voice/live";

/** All of a process's state. The command line builds one, and hands it to routes and jobs. */
export interface Context {
  settings: Settings;
  db: Database;
  clock: Clock;
  log: Log;
  files: MediaStore;
  services: Services;
  live: LiveChats;
  rates: Rates;
  recalls: Turnstile;
  questions: EarlyQuestions;
  voices: LiveVoices;
  previews: SharedWork;
  meter: Meter;
}

export type Job = JobKind<Context>;
