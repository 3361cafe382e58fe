import type { User } from "~/domain/accounts/user";
import { utcDay } from "~/domain/days";
import { exportZip } from "~/domain/divorce/export";
import type { Args } from "./cookies";
import { atReadersPace } from "./files";

export async function sendExport({ context }: Args, user: User): Promise<Response> {
  const { ctx, closed } = context;
  return new Response(atReadersPace(context, await exportZip(ctx, user, closed)), {
    headers: {
      "Content-Type": "application/zip",
      "Content-Disposition": `attachment; filename="export-${utcDay(ctx.clock.now())}.zip"`,
    },
  });
}
