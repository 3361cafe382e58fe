import { type ActionFunctionArgs, json, type LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { type Health, healthOf, startCheckUp } from "~/domain/operations/console/health";
import { requireConsole } from "~/http/console";
import { handleButton } from "~/http/forms";
import { ownHeaders, refreshHeader, seeOther } from "~/http/redirects";
import { consoleScreen } from "~/ui/console/frame";
import { HealthPage } from "~/ui/console/health";

export const handle = consoleScreen("Health");
export const headers = ownHeaders;

export async function loader(args: LoaderFunctionArgs) {
  await requireConsole(args);
  const health = await healthOf(args.context.ctx);
  return json(health, { headers: health.checking ? refreshHeader(3, "/admin/health") : {} });
}

export async function action(args: ActionFunctionArgs) {
  const { user } = await requireConsole(args);
  return handleButton(args, async () => {
    await startCheckUp(args.context.ctx, user);
    return seeOther("/admin/health");
  });
}

export default function HealthRoute() {
  return <HealthPage {...(useLoaderData() as Health)} />;
}
