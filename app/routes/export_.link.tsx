import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { exportLinkOwner } from "~/domain/accounts/email-links";
import { ExportLink } from "~/ui/accounts/export-link";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Download your data" };

/** Sends no data, since mail scanners open links too. */
export async function loader({ request, context }: LoaderFunctionArgs) {
  const token = new URL(request.url).searchParams.get("token") ?? "";
  return { token: (await exportLinkOwner(context.ctx, token)) ? token : undefined };
}

export default function ExportLinkRoute() {
  return <ExportLink {...useLoaderData<typeof loader>()} />;
}
