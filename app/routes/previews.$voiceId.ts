import type { LoaderFunctionArgs } from "@remix-run/node";
import { cachedPreview } from "~/domain/companions/voice-preview";
import { fileResponse } from "~/http/files";
import { notFound, requireUser } from "~/http/guards";

export async function loader(args: LoaderFunctionArgs) {
  await requireUser(args);
  const bytes = await cachedPreview(args.context.ctx, args.params.voiceId ?? "");
  return bytes ? fileResponse(args.request, { bytes, type: "audio/mpeg" }) : notFound();
}
