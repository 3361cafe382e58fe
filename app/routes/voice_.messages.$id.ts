import { type ActionFunctionArgs, json, type LoaderFunctionArgs } from "@remix-run/node";
import { Refusal } from "~/domain/refusal";
import { replaceUnsent } from "~/domain/replies/unsent";
import { askToHear, spokenMessage } from "~/domain/voice/play";
import { SPEECH_FAILED } from "~/domain/voice/speak-message";
import { fileResponse } from "~/http/files";
import { handleForm, readId } from "~/http/forms";
import { notFound, requireCouple } from "~/http/guards";
import { redirectWithNotice, seeOther } from "~/http/redirects";
import { STATUSES } from "~/http/statuses";

export async function loader(args: LoaderFunctionArgs) {
  const { request, context, params } = args;
  const file = await spokenMessage(
    context.ctx,
    await requireCouple(args),
    readId(params.id) ?? 0,
    context.closed,
  );
  return file ? fileResponse(request, file) : notFound();
}

/** The part of the chat that the button was on, so that the user comes back to the same place. */
function placeInChat(request: Request): URLSearchParams {
  const from = new URLSearchParams(request.headers.get("Referer")?.split("?")[1]);
  return new URLSearchParams(
    [...from].filter(([name]) => ["mode", "before", "after", "around"].includes(name)),
  );
}

export async function action(args: ActionFunctionArgs) {
  const { request, context, params } = args;
  const couple = await requireCouple(args);
  const id = readId(params.id) ?? 0;
  const wantsJson = request.headers.get("Accept") === "application/json";
  const place = placeInChat(request);
  return handleForm(
    args,
    async (form) => {
      await replaceUnsent(context.ctx.db, couple.companion, form.text("message"));
      const live = await askToHear(context.ctx, couple, id);
      if (wantsJson) return json({ live });
      if (!(await spokenMessage(context.ctx, couple, id, context.closed))) throw new Refusal(SPEECH_FAILED);
      place.set("play", String(id));
      return seeOther(`/chatbot?${place}#message-${id}`);
    },
    ({ message, code }) => {
      if (wantsJson) return json({ error: message }, STATUSES[code]);
      if (code === "forbidden") return new Response(message, { status: STATUSES[code] });
      return redirectWithNotice(args, `/chatbot?${place}`, message, "bad");
    },
  );
}
