import { json, type LoaderFunctionArgs } from "@remix-run/node";
import { useActionData, useLoaderData } from "@remix-run/react";
import { confirmEmail } from "~/domain/accounts/email-address";
import { INVALID_LINK, linkPurpose } from "~/domain/accounts/email-links";
import { newPasswordFields } from "~/domain/accounts/fields";
import { resetPassword } from "~/domain/accounts/password";
import { handleForm, onceOnly, submit } from "~/http/forms";
import { ownHeaders, redirectWithNotice, refreshHeader } from "~/http/redirects";
import { currentUser, logIn } from "~/http/session";
import { STATUSES } from "~/http/statuses";
import { EmailLink, type LinkState } from "~/ui/accounts/email-link";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Email confirmation" };
export const headers = ownHeaders;

const secretOf = (request: Request) => new URL(request.url).searchParams.get("token") ?? "";

const SPENT_RESET_LINK = "This password link was already used, or is more than an hour old.";

function failure(request: Request, message: string): LinkState {
  const forPassword = new URL(request.url).searchParams.get("type") === "recovery";
  return { step: "failed", forPassword, message: forPassword ? SPENT_RESET_LINK : message };
}

/** Spends nothing, since mail scanners open links too. */
export async function loader({ request, context }: LoaderFunctionArgs): Promise<LinkState> {
  const purpose = await linkPurpose(context.ctx, secretOf(request));
  if (!purpose) return failure(request, INVALID_LINK);
  return { step: purpose === "recovery" ? "reset" : "confirm" };
}

export const action = onceOnly(async (args) => {
  const { ctx } = args.context;
  const secret = secretOf(args.request);
  if ((await linkPurpose(ctx, secret)) === "recovery") {
    return submit(args, newPasswordFields, async ({ password }) => {
      await logIn(args, await resetPassword(ctx, secret, password));
      return redirectWithNotice(args, "/login", "Your password has been changed.");
    });
  }
  return handleForm(
    args,
    async () => {
      const { user, purpose } = await confirmEmail(ctx, secret);
      // A change of address can be mistyped, and its link must not hand the account to a stranger.
      if (purpose === "signup") await logIn(args, user);
      const next =
        purpose === "signup" ? "/create-husband" : (await currentUser(args)) ? "/settings" : "/login";
      return json<LinkState>({ step: "confirmed", next }, { headers: refreshHeader(3, next) });
    },
    ({ message, code }) => {
      const shown =
        message === INVALID_LINK ? message : "Email confirmation failed. Please try logging in manually.";
      return json(failure(args.request, shown), STATUSES[code]);
    },
  );
});

export default function EmailLinkRoute() {
  const loaded = useLoaderData<typeof loader>();
  const answered = useActionData<typeof action>();
  return <EmailLink state={answered && "step" in answered ? answered : loaded} />;
}
