import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { withCare } from "~/domain/safety/own-words";
import { designVoice, removeCustomVoice, voiceLimits } from "~/domain/voice/custom-voice";
import { voiceOverview } from "~/domain/voice/overview";
import { submit } from "~/http/forms";
import { requireCouple } from "~/http/guards";
import { redirectWithNotice } from "~/http/redirects";
import type { Screen } from "~/ui/site";
import { HisVoice } from "~/ui/voice/his-voice";
import styles from "~/ui/voice/his-voice.css?inline";

export const handle: Screen = { title: "His voice", styles: [styles] };

export async function loader(args: LoaderFunctionArgs) {
  const { ctx } = args.context;
  const couple = await requireCouple(args);
  if (!ctx.services.speech)
    throw await redirectWithNotice(args, "/settings", "Voice is switched off on this site.", "bad");
  return voiceOverview(ctx, couple);
}

const VoiceForm = z.object({ intent: z.string().optional(), description: z.string().default("") });

export async function action(args: ActionFunctionArgs) {
  const { ctx } = args.context;
  const couple = await requireCouple(args);
  return submit(args, VoiceForm, async ({ intent, description }) => {
    if (intent === "remove") {
      await removeCustomVoice(ctx, couple);
      return redirectWithNotice(args, "/voice", "The custom voice is deleted. He has his own again.");
    }
    const said = await withCare(ctx, couple.user, description, async () => {
      await designVoice(ctx, couple, description);
      return `His new voice is ready. Have a listen. ${voiceLimits(ctx, description)}`.trim();
    });
    return redirectWithNotice(args, "/voice", said);
  });
}

export default function VoiceRoute() {
  return <HisVoice {...useLoaderData<typeof loader>()} />;
}
