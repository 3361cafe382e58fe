import type { User } from "~/domain/accounts/user";
import { utcDay } from "~/domain/days";
import { exportZip } from "~/domain/divorce/export";
import { keyNotice, keyTrouble } from "~/domain/missing-key";
import type { Args } from "./cookies";
import { atReadersPace } from "./files";

export async function sendExport({ context }: Args, user: User): Promise<Response> {
  const { ctx, closed } = context;
  const trouble = await keyTrouble(ctx, user);
  if (trouble) return new Response(keyNotice(trouble), { status: 503 });
  return new Response(atReadersPace(context, await exportZip(ctx, user, closed)), {
    headers: {
      "Content-Type": "application/zip",
      "Content-Disposition": `attachment; filename="export-${utcDay(ctx.clock.now())}.zip"`,
    },
  });
}
