import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { enableSms, NEEDS_PLAN, textsComing } from "~/domain/texting/enable";
import { countryNames } from "~/domain/texting/number";
import { textingOverview } from "~/domain/texting/overview";
import { disableSms, removeNumber, setDiscreet } from "~/domain/texting/phone";
import { consentWording, SMS_ENABLED } from "~/domain/texting/wording";
import { handleButton, postedForm, submit } from "~/http/forms";
import { requireCouple } from "~/http/guards";
import { redirectWithNotice, seeOther } from "~/http/redirects";
import foldStyles from "~/ui/fold.css?inline";
import type { Screen } from "~/ui/site";
import { EnableSms } from "~/ui/texting/enable-sms";
import { ManageSms } from "~/ui/texting/manage-sms";
import styles from "~/ui/texting/texting.css?inline";

export const handle: Screen = { title: "SMS Communication", styles: [styles, foldStyles] };

export async function loader(args: LoaderFunctionArgs) {
  const { user, companion } = await requireCouple(args);
  const { ctx } = args.context;
  const overview = await textingOverview(ctx, user);
  if (!overview) throw await redirectWithNotice(args, "/settings", "SMS is not available here.", "bad");
  return {
    overview,
    name: companion.name,
    enabling: new URL(args.request.url).searchParams.has("enable"),
    needs: overview.allowance ? undefined : NEEDS_PLAN,
    coming: overview.allowance ? undefined : await textsComing(ctx, user),
    consent: consentWording(ctx.settings),
    countries: countryNames(ctx.settings.SMS_COUNTRIES),
  };
}

export async function action(args: ActionFunctionArgs) {
  const couple = await requireCouple(args);
  const { ctx } = args.context;
  const { id } = couple.companion;
  switch ((await postedForm(args)).text("intent")) {
    case "toggle":
      return handleButton(args, async () =>
        seeOther((await disableSms(ctx, id)) ? "/chatbot" : "/sms?enable"),
      );
    case "disable":
      return handleButton(args, () => disableSms(ctx, id).then(() => seeOther("/sms")));
    case "discreet":
      return handleButton(args, (form) =>
        setDiscreet(ctx, id, form.text("discreet") === "on").then(() => seeOther("/sms")),
      );
    case "remove":
      return handleButton(args, async () => {
        await removeNumber(ctx, id);
        return redirectWithNotice(args, "/sms", "Your number and its list of texts are deleted.");
      });
    default:
      return submit(args, z.object({ phone: z.string().default("") }), async ({ phone }) =>
        (await enableSms(ctx, couple, phone)) === "enabled"
          ? redirectWithNotice(args, "/sms", SMS_ENABLED)
          : seeOther("/sms/code"),
      );
  }
}

export default function SmsRoute() {
  const { overview, enabling, ...page } = useLoaderData<typeof loader>();
  const { phone } = overview;
  if (phone && !enabling) return <ManageSms name={page.name} phone={phone} overview={overview} />;
  return <EnableSms {...page} overview={overview} />;
}
