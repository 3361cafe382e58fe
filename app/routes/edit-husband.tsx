import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { actOnCreation, holdIfSignedOut, loadCreation } from "~/http/creation";
import { requireCouple, requireOpenCouple } from "~/http/guards";
import { redirectWithNotice } from "~/http/redirects";
import { Creation } from "~/ui/creation/creation";
import styles from "~/ui/creation/creation.css?inline";
import { loadWhenOnline, refuseWhenOffline, unlessOffline } from "~/ui/creation/dropped-connection";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "His profile", styles: [styles], hydrate: "page" };

export async function loader(args: LoaderFunctionArgs) {
  return loadCreation(args, (await requireOpenCouple(args)).user, true);
}

export async function action(args: ActionFunctionArgs) {
  await holdIfSignedOut(args);
  const { user } = await requireCouple(args);
  return actOnCreation(args, user, "/edit-husband", () =>
    redirectWithNotice(args, "/settings", "His profile is saved."),
  );
}

export const clientAction = refuseWhenOffline;
export const clientLoader = loadWhenOnline;
export const shouldRevalidate = unlessOffline;

export default Creation;
