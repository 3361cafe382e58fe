import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/node";
import { z } from "zod";
import { enterConsole, leaveConsole } from "~/domain/operations/console/operators";
import { requireOperator } from "~/http/console";
import { handleButton, postedForm, submit } from "~/http/forms";
import { redirectWithNotice, seeOther } from "~/http/redirects";
import { EnterConsole } from "~/ui/console/enter";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Console" };

const schema = z.object({
  password: z.string("Please enter your password"),
  code: z.string("Please enter the code from your authenticator app"),
});

export async function loader(args: LoaderFunctionArgs) {
  if ((await requireOperator(args)).isOpen) throw redirect("/admin");
  return null;
}

export async function action(args: ActionFunctionArgs) {
  const operator = await requireOperator(args);
  const { ctx } = args.context;
  if ((await postedForm(args)).text("intent") === "leave") {
    return handleButton(args, async () => {
      await leaveConsole(ctx, operator);
      return redirectWithNotice(args, "/admin/enter", "You have left the console.");
    });
  }
  return submit(args, schema, async (form) => {
    await enterConsole(ctx, operator, form);
    return seeOther("/admin");
  });
}

export default EnterConsole;
