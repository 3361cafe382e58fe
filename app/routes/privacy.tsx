import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { processors } from "~/domain/divorce/processors";
import { backupsNotice } from "~/domain/operations/backups-notice";
import { sealingNotice } from "~/domain/operations/sealing/notice";
import { Privacy } from "~/ui/legal/privacy";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Privacy" };

export async function loader({ context: { ctx } }: LoaderFunctionArgs) {
  const { OPERATOR_NAME: operatorName, LEGAL_EMAIL: legalEmail, mode } = ctx.settings;
  return {
    operatorName,
    legalEmail,
    local: mode === "local",
    processors: processors(ctx),
    sealing: await sealingNotice(ctx),
    backups: backupsNotice(ctx.settings),
  };
}

export default function PrivacyRoute() {
  return <Privacy {...useLoaderData<typeof loader>()} />;
}
