import type { Context } from "../../context";
import { minuteOf } from "../support/describe";
import { withOperatorNames } from "../support/record";
import { type Sheet, screenful, shownOf, type View } from "./figures";

/** Reading more at once would keep everyone's chat waiting. */
const MOST_IN_A_FILE = 1000;

export async function recordSheet({ db }: Context, view: View): Promise<Sheet> {
  const operators = await db.operator.findMany({
    select: { createdAt: true, user: { select: { email: true } } },
    orderBy: { createdAt: "asc" },
  });
  const newest = { orderBy: { id: "desc" }, take: MOST_IN_A_FILE, ...screenful(view) } as const;
  const { shown, more } = shownOf(await db.supportAction.findMany(newest), view);
  const actions = await withOperatorNames(db, shown);
  return {
    tables: [
      {
        id: "actions",
        title: "What was done",
        about: `Every action in the console or by a command, newest first. The file has the last ${MOST_IN_A_FILE.toLocaleString("en-US")}.`,
        columns: [
          ["When", "text"],
          ["Who", "text"],
          ["Action", "words"],
          ["Account", "account"],
        ],
        rows: actions.map(({ at, by, action, userId }) => [minuteOf(at), by, action, userId]),
        look: "list",
      },
      {
        id: "operators",
        title: "Who can enter",
        about: "Changed only on the server, with dearly operator.",
        columns: [
          ["Since", "text"],
          ["Operator", "words"],
        ],
        rows: operators.map(({ user, createdAt }) => [minuteOf(createdAt), user.email]),
        look: "list",
      },
    ],
    more,
  };
}
