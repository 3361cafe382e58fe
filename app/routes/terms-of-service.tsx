import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { type Acceptance, recordAcceptance, TERMS_VERSION } from "~/domain/accounts/terms";
import { Refusal } from "~/domain/refusal";
import { termsCookie } from "~/http/cookies";
import { submit } from "~/http/forms";
import { seeOther } from "~/http/redirects";
import { currentUser, pendingAcceptance } from "~/http/session";
import { AcceptTerms, AccessRestricted } from "~/ui/legal/accept-terms";
import styles from "~/ui/legal/legal.css?inline";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Terms of Service", styles: [styles] };

export async function loader(args: LoaderFunctionArgs) {
  const user = await currentUser(args);
  const accepted = user ? user.termsVersion === TERMS_VERSION : await pendingAcceptance(args);
  if (accepted) throw redirect("/login");
  return {
    declined: new URL(args.request.url).searchParams.has("declined"),
    changed: Boolean(user?.termsVersion),
  };
}

export function action(args: ActionFunctionArgs) {
  const { request, context } = args;
  const optional = z.string().optional();
  return submit(args, z.object({ intent: optional, agree: optional, screen: optional }), async (form) => {
    if (form.intent === "decline") return seeOther("/terms-of-service?declined");
    if (!form.agree) throw Refusal.of("agree", "You must accept the Terms of Service to continue");
    const acceptance: Acceptance = {
      version: TERMS_VERSION,
      acceptedAt: context.ctx.clock.now().getTime(),
      userAgent: request.headers.get("User-Agent")?.slice(0, 300) ?? "",
      metadata: {
        page: "/terms-of-service",
        method: "checkbox",
        referrer: request.headers.get("Referer")?.slice(0, 200),
        screen: form.screen?.slice(0, 12),
      },
    };
    await termsCookie.write(args, acceptance);
    const user = await currentUser(args);
    if (user) await recordAcceptance(context.ctx, user.id, acceptance);
    return seeOther(user ? "/create-husband" : "/login");
  });
}

export default function TermsOfService() {
  const { declined, changed } = useLoaderData<typeof loader>();
  return declined ? <AccessRestricted /> : <AcceptTerms changed={changed} />;
}
