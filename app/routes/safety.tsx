import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { referralText } from "~/domain/safety/notices";
import { referralsByYear } from "~/domain/safety/referral-counts";
import { Safety } from "~/ui/safety/safety";
import styles from "~/ui/safety/safety.css?inline";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Safety", styles: [styles] };

export async function loader({ context }: LoaderFunctionArgs) {
  return { years: await referralsByYear(context.ctx), referral: referralText("suicide", "en") };
}

export default function SafetyRoute() {
  return <Safety {...useLoaderData<typeof loader>()} />;
}
