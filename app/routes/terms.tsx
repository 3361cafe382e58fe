import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import styles from "~/ui/legal/legal.css?inline";
import { TermsText } from "~/ui/legal/terms-text";
import { Sheet } from "~/ui/page";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Terms of Service", styles: [styles] };

const OPENED_FROM = [
  "/terms-of-service",
  "/signup",
  "/login",
  "/create-husband",
  "/payment",
  "/chatbot",
  "/settings",
];

export function loader({ request, context }: LoaderFunctionArgs) {
  const { OPERATOR_NAME: operatorName, LEGAL_EMAIL: legalEmail } = context.ctx.settings;
  const from = URL.parse(request.headers.get("Referer") ?? "")?.pathname;
  return { operatorName, legalEmail, closeTo: OPENED_FROM.find((path) => path === from) ?? "/" };
}

export default function Terms() {
  const { closeTo, ...operator } = useLoaderData<typeof loader>();
  return (
    <Sheet title="Terms of Service" closeTo={closeTo} width="medium">
      <TermsText {...operator} />
      <a className="button secondary" href={closeTo}>
        Close
      </a>
    </Sheet>
  );
}
