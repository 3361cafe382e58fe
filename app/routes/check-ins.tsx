import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { timeZones } from "~/domain/accounts/time-zones";
import { checkInChoices, checkInSchema, saveCheckIns } from "~/domain/check-ins/choices";
import { postedForm, submit } from "~/http/forms";
import { requireCouple } from "~/http/guards";
import { redirectWithNotice } from "~/http/redirects";
import { bringUpToDate } from "~/http/stale-forms";
import type { Screen } from "~/ui/site";
import { CheckIns, checkInFields } from "~/ui/texting/check-ins";
import styles from "~/ui/texting/texting.css?inline";

export const handle: Screen = { title: "Check-ins", styles: [styles] };

export async function loader(args: LoaderFunctionArgs) {
  const couple = await requireCouple(args);
  return {
    name: couple.companion.name,
    zones: timeZones(),
    choices: await checkInChoices(args.context.ctx, couple),
  };
}

export async function action(args: ActionFunctionArgs) {
  const couple = await requireCouple(args);
  bringUpToDate(await postedForm(args), checkInFields(await checkInChoices(args.context.ctx, couple)));
  return submit(args, checkInSchema, async (form) => {
    await saveCheckIns(args.context.ctx, couple, form);
    return redirectWithNotice(
      args,
      "/check-ins",
      `Check-ins are ${form.frequency === "never" ? "off" : "on"}.`,
    );
  });
}

export default function CheckInsRoute() {
  return <CheckIns {...useLoaderData<typeof loader>()} />;
}
