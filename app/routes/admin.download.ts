import type { LoaderFunctionArgs } from "@remix-run/node";
import { downloadTable } from "~/domain/operations/console/sheets";
import { requireConsole } from "~/http/console";
import { notFound } from "~/http/guards";

export async function loader(args: LoaderFunctionArgs) {
  const { user } = await requireConsole(args);
  const file = await downloadTable(args.context.ctx, user, new URL(args.request.url).searchParams);
  if (!file) throw notFound();
  return new Response(file.csv, {
    headers: {
      "Content-Type": "text/csv; charset=utf-8",
      "Content-Disposition": `attachment; filename="${file.name}"`,
    },
  });
}
