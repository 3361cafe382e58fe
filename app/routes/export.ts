import type { LoaderFunctionArgs } from "@remix-run/node";
import { exportZip } from "~/domain/divorce/export";
import { atReadersPace } from "~/http/files";
import { requireUser } from "~/http/guards";

export async function loader(args: LoaderFunctionArgs) {
  const { ctx, closed } = args.context;
  const zip = await exportZip(ctx, await requireUser(args), closed);
  const today = ctx.clock.now().toISOString().slice(0, 10);
  return new Response(atReadersPace(args.context, zip), {
    headers: {
      "Content-Type": "application/zip",
      "Content-Disposition": `attachment; filename="export-${today}.zip"`,
    },
  });
}
