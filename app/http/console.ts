import { redirectDocument } from "@remix-run/node";
import { consoleState } from "~/domain/operations/console/operators";
import { readSheet, type SheetName } from "~/domain/operations/console/sheets";
import { consoleOperator } from "~/domain/operations/support/record";
import type { Args } from "./cookies";
import { notFound, requireSession } from "./guards";

/** An operator, who may have yet to give the password and the code. */
export async function requireOperator(args: Args) {
  const session = await requireSession(args);
  const state = await consoleState(args.context.ctx, session);
  if (!state) throw notFound();
  return { ...session, isOpen: state === "open", name: consoleOperator(session.user.id) };
}

export async function requireConsole(args: Args) {
  const operator = await requireOperator(args);
  if (!operator.isOpen) throw redirectDocument("/admin/enter");
  return operator;
}

export const sheetLoader = (name: SheetName) => async (args: Args) => {
  await requireConsole(args);
  return readSheet(args.context.ctx, name, new URL(args.request.url).searchParams);
};
