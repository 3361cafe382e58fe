import { examineSealing } from "~/domain/operations/doctor/sealing";
import { examineChoices, examineServices } from "~/domain/operations/doctor/services";
import { examineStorage } from "~/domain/operations/doctor/storage";
import { systemClock } from "~/platform/clock";
import { readSettings } from "~/platform/settings/settings";
import { closeServices, connectServices } from "~/services/services";
import { readArguments } from "../arguments";
import { commandSettings } from "../command-settings";

export async function doctor(args: string[]): Promise<void> {
  const { serve } = readArguments(args, [], ["serve"]);
  const settings = serve ? readSettings("serve", process.env) : commandSettings();
  const services = connectServices(settings, systemClock);
  const findings = [
    examineChoices(settings, services),
    ...(await examineStorage(settings, systemClock.now())),
    ...(await examineSealing(settings, systemClock.now())),
    ...(await examineServices(settings, services).finally(() => closeServices(services))),
  ];
  for (const { state, subject, notes } of findings) {
    console.log(`${state.padEnd(6)}${subject.padEnd(32)}${notes.join(`\n${" ".repeat(38)}`)}`.trimEnd());
  }
  const failed = findings.filter(({ state }) => state === "FAIL").map(({ subject }) => subject);
  if (failed.length > 0) throw new Error(`\nTo fix: ${failed.join(", ")}.`);
}
