import { createWriteStream, existsSync } from "node:fs";
import { userInfo } from "node:os";
import { pipeline } from "node:stream/promises";
import { PLAN_IDS } from "~/domain/billing/plans";
import type { Context } from "~/domain/context";
import { exportZip } from "~/domain/divorce/export";
import * as actions from "~/domain/operations/support/actions";
import { readArguments, readDays, UsageError } from "../arguments";
import { withContext } from "../with-context";

type Act = (ctx: Context, asked: actions.SupportCase) => Promise<string>;

export function onAccount(who: string, act: Act): Promise<void> {
  return withContext((ctx) => act(ctx, { who, operator: process.env.SUDO_USER ?? userInfo().username }));
}

const takingWho = (act: Act) => (args: string[]) => onAccount(readArguments(args, ["who"]).who, act);

export const account = takingWho(async (ctx, asked) =>
  (await actions.lookUp(ctx, asked)).map(([label = "", value]) => label.padEnd(11) + value).join("\n"),
);
export const cancelRenewal = takingWho(actions.stopRenewal);
export const resetLink = takingWho(actions.issueResetLink);
export const suspend = takingWho(actions.suspendAccount);
export const unlock = takingWho(actions.unlockAccount);

export function grant(args: string[]): Promise<void> {
  const words = readArguments(args, ["who", "days", "plan"], [], { plan: "" });
  const days = readDays(words.days);
  const plan = PLAN_IDS.find((id) => id === words.plan.toLowerCase());
  if (words.plan && !plan) throw new UsageError(`PLAN must be one of: ${PLAN_IDS.join(", ")}.`);
  return onAccount(words.who, (ctx, asked) => actions.grantDays(ctx, asked, { days, plan }));
}

export function exportAccount(args: string[]): Promise<void> {
  const { who, file } = readArguments(args, ["who", "file"]);
  if (existsSync(file)) throw new Error(`${file} already exists.`);
  return onAccount(who, async (ctx, asked) => {
    const user = await actions.onUser(ctx, asked, "export");
    await pipeline(await exportZip(ctx, user), createWriteStream(file, { flags: "wx", mode: 0o600 }));
    return `Saved ${file}. It holds the whole chat: send it only to ${user.email}, then delete it.`;
  });
}

export function eraseAccount(args: string[]): Promise<void> {
  const { who, yes } = readArguments(args, ["who"], ["yes"]);
  if (!yes) throw new UsageError("This cannot be undone. Look the account up first, then add --yes.");
  return onAccount(who, actions.eraseAccount);
}
