import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { paidThrough } from "~/domain/billing/periods";
import { momentLabel } from "~/domain/billing/wording";
import { companionOf } from "~/domain/companions/companion";
import { divorce, divorceSchema } from "~/domain/divorce/divorce";
import { onceOnly, submit } from "~/http/forms";
import { requireUser } from "~/http/guards";
import { leave } from "~/http/session";
import { marriageOf } from "~/http/stale-forms";
import { Divorce } from "~/ui/settings/divorce";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Divorce" };

const LOG_IN_FIRST = "You must be logged in to perform this action.";
const ALL_GONE = "All your data has been deleted.";
const ACCOUNT_STAYS = "He and all that you shared are erased. Your account and its payment records remain.";

export async function loader(args: LoaderFunctionArgs) {
  const { ctx } = args.context;
  const user = await requireUser(args, LOG_IN_FIRST);
  const paidUntil = await paidThrough(ctx.db, user.id, ctx.clock.now());
  const companion = await companionOf(ctx, user.id);
  return {
    name: companion?.name,
    marriage: await marriageOf(ctx, user),
    paidUntil: paidUntil && momentLabel(paidUntil, user.timeZone),
  };
}

export const action = onceOnly(async (args) => {
  const user = await requireUser(args, LOG_IN_FIRST);
  return submit(args, divorceSchema, async (form) => {
    await divorce(args.context.ctx, user.id, form);
    return leave(
      args,
      "/create-husband",
      `Divorce completed successfully. ${form.deleteAccount ? ALL_GONE : ACCOUNT_STAYS}`,
    );
  });
});

export default function DivorceRoute() {
  return <Divorce {...useLoaderData<typeof loader>()} />;
}
