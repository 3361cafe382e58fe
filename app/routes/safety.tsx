import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { referralsByYear } from "~/domain/safety/referral-counts";
import { referralText } from "~/domain/safety/referrals";
import { Safety } from "~/ui/safety/safety";
import styles from "~/ui/safety/safety.css?inline";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Safety", styles: [styles] };

export async function loader({ context }: LoaderFunctionArgs) {
  return {
    years: await referralsByYear(context.ctx),
    referral: referralText({ kind: "suicide", clear: true }, "en", null),
  };
}

export default function SafetyRoute() {
  return <Safety {...useLoaderData<typeof loader>()} />;
}
