import { type ActionFunctionArgs, type LoaderFunctionArgs, redirectDocument } from "@remix-run/node";
import { accessOf } from "~/domain/billing/access";
import { standingOf } from "~/domain/billing/standing";
import { companionOf } from "~/domain/companions/companion";
import { resumeImports } from "~/domain/imports/confirm";
import { actOnCreation, holdIfSignedOut, loadCreation } from "~/http/creation";
import { requireMember } from "~/http/guards";
import { seeOther } from "~/http/redirects";
import { Creation } from "~/ui/creation/creation";
import styles from "~/ui/creation/creation.css?inline";
import { loadWhenOnline, refuseWhenOffline, unlessOffline } from "~/ui/creation/dropped-connection";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Create Your Perfect Husband", styles: [styles], hydrate: "page" };

/** Every sign-in lands here, so someone who already has him is sent on. */
async function requireSingle(args: LoaderFunctionArgs) {
  const { ctx } = args.context;
  const user = await requireMember(args);
  if (!(await companionOf(ctx, user.id))) return user;
  throw redirectDocument(
    user.lock || (await accessOf(ctx.db, user.id, ctx.clock.now())) ? "/chatbot" : "/payment",
  );
}

export async function loader(args: LoaderFunctionArgs) {
  return loadCreation(args, await requireSingle(args), false);
}

export async function action(args: ActionFunctionArgs) {
  await holdIfSignedOut(args);
  const { ctx } = args.context;
  const user = await requireSingle(args);
  return actOnCreation(args, user, "/create-husband", async () => {
    await resumeImports(ctx.db, user.id);
    // A divorce stopped renewal, and that page has the one button that resumes it.
    if ((await standingOf(ctx, user)).cancelled) return seeOther("/subscription");
    return seeOther((await accessOf(ctx.db, user.id, ctx.clock.now())) ? "/chatbot" : "/payment");
  });
}

export const clientAction = refuseWhenOffline;
export const clientLoader = loadWhenOnline;
export const shouldRevalidate = unlessOffline;

export default Creation;
