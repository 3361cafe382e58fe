import { type ActionFunctionArgs, json, type LoaderFunctionArgs } from "@remix-run/node";
import { useActionData, useLoaderData } from "@remix-run/react";
import { timeZoneField, timeZones } from "~/domain/accounts/time-zones";
import type { User } from "~/domain/accounts/user";
import { confirmImport } from "~/domain/imports/confirm";
import { sourceOf } from "~/domain/imports/formats/text";
import { importsOf } from "~/domain/imports/overview";
import { receiveFile } from "~/domain/imports/receive";
import { undoImport } from "~/domain/imports/undo";
import { IMPORT_LIMITS, MOST_SPEAKERS } from "~/domain/imports/view";
import { waitForImports } from "~/domain/imports/work";
import { Refusal } from "~/domain/refusal";
import { handleForm, postedForm, readId } from "~/http/forms";
import { requireMember } from "~/http/guards";
import { ownHeaders, redirectWithNotice, refreshHeader, seeOther } from "~/http/redirects";
import type { PostedForm } from "~/http/request-context";
import { STATUSES } from "~/http/statuses";
import { Imports, UndoImport } from "~/ui/imports/imports";
import styles from "~/ui/imports/imports.css?inline";
import { Preview } from "~/ui/imports/preview";
import type { Refused } from "~/ui/imports/refused";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Import", styles: [styles] };
export const headers = ownHeaders;

const REFRESH_SECONDS = 3;
const FILE_LIMIT = { megabytes: IMPORT_LIMITS.fileMegabytes, of: "A file to import" };

export async function loader(args: LoaderFunctionArgs) {
  const user = await requireMember(args);
  const { name, imports } = await importsOf(args.context.ctx, user);
  const undoId = readId(new URL(args.request.url).searchParams.get("undo"));
  const undoing = imports.find(({ id, state }) => id === undoId && state !== "undoing");
  const preview = imports.find(({ state }) => state === "preview");
  const busy = imports.some(({ state }) => state === "running" || state === "undoing");
  const headers = busy && !undoing && !preview ? refreshHeader(REFRESH_SECONDS, "/import") : undefined;
  return json(
    { name, imports, undoing, preview, busy, zones: preview?.needsZone && timeZones() },
    { headers },
  );
}

async function confirm(args: ActionFunctionArgs, user: User, form: PostedForm): Promise<Response> {
  const { ctx } = args.context;
  const next = await confirmImport(ctx, user, readId(form.text("id")), {
    roles: Array.from({ length: MOST_SPEAKERS }, (_, place) => form.text(`speaker${place}`)),
    dateOrder: form.text("dateOrder"),
    timeZone: timeZoneField.safeParse(form.text("timeZone")).data,
  });
  if (next === "create") {
    return redirectWithNotice(
      args,
      "/create-husband?step=story",
      "We filled in what the file says of him. Please check it, and choose the rest.",
    );
  }
  if (next === "edit") {
    return redirectWithNotice(
      args,
      "/edit-husband?step=story",
      "The card’s words are in the form. Nothing about him changes until you save it.",
    );
  }
  await waitForImports(ctx, user.id);
  return seeOther("/import");
}

async function act(args: ActionFunctionArgs, user: User, form: PostedForm): Promise<Response> {
  const { ctx } = args.context;
  const intent = form.text("intent");
  if (intent === "import") return confirm(args, user, form);
  if (intent === "cancel" || intent === "undo") {
    await undoImport(ctx, user.id, readId(form.text("id")) ?? 0);
    if (intent === "cancel") return seeOther("/import");
    await waitForImports(ctx, user.id);
    return redirectWithNotice(args, "/import", "That import is undone. Everything else stays.");
  }
  const pasted = form.text("text")?.trim();
  const source = form.file("file") ?? (pasted && sourceOf(Buffer.from(pasted)));
  if (!source) throw Refusal.of("file", "Please choose a file that is not empty, or paste its text");
  await receiveFile(ctx, user, source);
  return seeOther("/import");
}

export async function action(args: ActionFunctionArgs) {
  const user = await requireMember(args);
  await postedForm(args, ["file"], FILE_LIMIT);
  return handleForm(
    args,
    (form) => act(args, user, form),
    ({ message, code, fields }, form) => {
      const typed = Object.fromEntries([...form.fields].filter(([name]) => name !== "csrf"));
      return json({ message, fields, typed }, STATUSES[code]);
    },
  );
}

export default function ImportRoute() {
  const { preview, undoing, zones, ...page } = useLoaderData<typeof loader>();
  const refused = useActionData() as Refused | undefined;
  if (undoing) return <UndoImport entry={undoing} />;
  // A refusal of another file is not about this preview.
  if (preview && (!refused || Number(refused.typed.id) === preview.id)) {
    return <Preview entry={preview} name={page.name} zones={zones} refused={refused} />;
  }
  return <Imports {...page} refused={refused} />;
}
