import type { LoaderFunctionArgs } from "@remix-run/node";
import { fileName, readMedia } from "~/domain/companions/media";
import { fileResponse } from "~/http/files";
import { notFound } from "~/http/guards";
import { currentUser } from "~/http/session";

export async function loader(args: LoaderFunctionArgs) {
  const { request, context, params } = args;
  const { id = "" } = params;
  const query = new URL(request.url).searchParams;
  const user = await currentUser(args);
  const file = user && (await readMedia(context.ctx, user.id, id, query.has("small") ? "small" : undefined));
  if (!file) return notFound();
  return fileResponse(request, file, query.has("download") ? fileName({ id, type: file.type }) : undefined);
}
