import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { idleField, pinField, removePin, savePin, setPlainLook } from "~/domain/accounts/pin";
import { companionOf } from "~/domain/companions/companion";
import { setDiscreet, textsShowHisWords } from "~/domain/texting/phone";
import { handleButton, postedForm, submit } from "~/http/forms";
import { requireUser } from "~/http/guards";
import { redirectWithNotice } from "~/http/redirects";
import { PinSettings } from "~/ui/lock/pin-settings";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Privacy" };

export async function loader(args: LoaderFunctionArgs) {
  const user = await requireUser(args);
  return {
    minutes: user.pinHash ? user.pinMinutes : undefined,
    textsShow: await textsShowHisWords(args.context.ctx, user.id),
  };
}

export async function action(args: ActionFunctionArgs) {
  const { ctx } = args.context;
  const user = await requireUser(args);
  const done = (notice: string) => redirectWithNotice(args, "/settings/pin", notice);
  switch ((await postedForm(args)).text("intent")) {
    case "remove":
      return handleButton(args, () => removePin(ctx, user).then(() => done("Your PIN is removed.")));
    case "look":
      return handleButton(args, ({ text }) =>
        setPlainLook(ctx, user, text("plain") === "on").then(() => done("Saved.")),
      );
    case "discreet":
      return handleButton(args, async () => {
        const companion = await companionOf(ctx, user.id);
        if (companion) await setDiscreet(ctx, companion.id, true);
        return done("Texts are discreet from now on.");
      });
    default: {
      const schema = z.object({ pin: user.pinHash ? pinField.optional() : pinField, minutes: idleField });
      return submit(args, schema, async (form) => {
        await savePin(ctx, user, form);
        return done(form.pin ? "Your PIN is set." : "Saved.");
      });
    }
  }
}

export default function PinRoute() {
  return <PinSettings {...useLoaderData<typeof loader>()} />;
}
