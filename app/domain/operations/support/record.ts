import type { Queries } from "~/platform/database/database";
import type { SupportAction } from "~/platform/database/generated/client";
import type { Context } from "../../context";

const IN_CONSOLE = "console:";

/** The record names a console's operator by id, since it goes into users' exports and outlives accounts. */
export const consoleOperator = (userId: string) => IN_CONSOLE + userId;

/** Written before the action, so that none goes unrecorded. */
export async function recordAction(
  { db, clock, log }: Pick<Context, "clock" | "log"> & { db: Queries },
  userId: string,
  action: string,
  operator: string,
) {
  await db.supportAction.create({ data: { userId, action, operator, at: clock.now() } });
  log.info("support", { userId, action, operator });
}

/** Adds `by`: the system user who ran the command, or the email of the operator in the console. */
export async function withOperatorNames(db: Queries, actions: SupportAction[]) {
  const ids = new Set(actions.map(({ operator }) => operator.replace(IN_CONSOLE, "")));
  const users = await db.user.findMany({
    where: { id: { in: [...ids] } },
    select: { id: true, email: true },
  });
  const emails = new Map(users.map(({ id, email }) => [consoleOperator(id), email]));
  return actions.map((action) => ({ ...action, by: emails.get(action.operator) ?? action.operator }));
}
