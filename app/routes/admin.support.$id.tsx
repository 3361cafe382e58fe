import { randomUUID } from "node:crypto";
import { type ActionFunctionArgs, json, type LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { PLAN_IDS } from "~/domain/billing/plans";
import * as support from "~/domain/operations/support/actions";
import { Refusal } from "~/domain/refusal";
import { requireConsole } from "~/http/console";
import { submit } from "~/http/forms";
import { redirectWithNotice } from "~/http/redirects";
import { Account } from "~/ui/console/account";
import { consoleScreen } from "~/ui/console/frame";

export const handle = consoleScreen("Support");

const GONE = "That account has been erased.";
const DAYS = "Days must be a whole number from 1 to 9999";
const CONFIRM = "This cannot be undone. Please type ERASE to go on";

const BUTTONS = {
  "cancel-renewal": support.stopRenewal,
  export: support.emailExport,
  suspend: support.suspendAccount,
  unlock: support.unlockAccount,
};

const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.enum(["cancel-renewal", "export", "suspend", "unlock", "reset-link"]) }),
  z.object({
    intent: z.literal("grant"),
    days: z.number(DAYS).int(DAYS).min(1, DAYS).max(9999, DAYS),
    plan: z.enum(PLAN_IDS, "Please choose a plan from the list").optional(),
    key: z.uuid().optional(),
  }),
  z.object({
    intent: z.literal("erase"),
    confirmation: z.string(CONFIRM).regex(/^\s*erase\s*$/i, CONFIRM),
  }),
]);

async function caseOf(args: LoaderFunctionArgs): Promise<support.SupportCase> {
  return { who: args.params.id ?? "", operator: (await requireConsole(args)).name };
}

function unlessMissing(error: unknown): undefined {
  if (!(error instanceof Refusal && error.code === "missing")) throw error;
}

export async function loader(args: LoaderFunctionArgs) {
  const account = await support.keepLooking(args.context.ctx, await caseOf(args)).catch(unlessMissing);
  if (!account)
    throw await redirectWithNotice(args, "/admin/support", "There is no such account now.", "bad");
  return { ...account, grantKey: randomUUID() };
}

export async function action(args: ActionFunctionArgs) {
  const asked = await caseOf(args);
  const { ctx } = args.context;
  const here = `/admin/support/${encodeURIComponent(asked.who)}` as const;
  return submit(args, schema, async (form) => {
    switch (form.intent) {
      case "grant":
        return redirectWithNotice(args, here, await support.grantDays(ctx, asked, form));
      case "reset-link":
        // Not by a redirect, which would put the link in a cookie.
        return json({ resetLink: await support.issueResetLink(ctx, asked) });
      case "erase": {
        const said = await support.eraseAccount(ctx, asked).catch(unlessMissing);
        return redirectWithNotice(args, "/admin/support", said ?? GONE);
      }
      default:
        return redirectWithNotice(args, here, await BUTTONS[form.intent](ctx, asked));
    }
  });
}

export default function AccountRoute() {
  return <Account {...useLoaderData<typeof loader>()} />;
}
