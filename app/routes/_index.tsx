import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/node";
import { handleButton } from "~/http/forms";
import { seeOther } from "~/http/redirects";
import { sessionOf } from "~/http/session";
import { Welcome } from "~/ui/accounts/welcome";
import styles from "~/ui/accounts/welcome.css?inline";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Welcome", styles: [styles], fullScreen: true };

export async function loader(args: LoaderFunctionArgs) {
  const session = await sessionOf(args);
  return session && "user" in session ? redirect("/create-husband") : null;
}

export const action = (args: ActionFunctionArgs) =>
  handleButton(args, async () => seeOther("/terms-of-service"));

export default Welcome;
