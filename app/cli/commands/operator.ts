import { renderUnicodeCompact } from "uqr";
import { appointOperator, revokeOperator } from "~/domain/operations/console/operators";
import { readArguments } from "../arguments";
import { onAccount } from "./support";

export function operator(args: string[]): Promise<void> {
  const { who, revoke } = readArguments(args, ["who"], ["revoke"]);
  if (revoke) return onAccount(who, revokeOperator);
  return onAccount(who, async (ctx, asked) => {
    const { email, key, address, replaced } = await appointOperator(ctx, asked);
    return [
      `${email} can now enter ${ctx.settings.APP_URL}/admin, once logged in.`,
      `${replaced ? "The earlier key no longer works. " : ""}Scan this with an authenticator app, or type in the key. It is shown only now.`,
      `\n${renderUnicodeCompact(address, { border: 2 })}\n`,
      `Key: ${key}`,
      address,
    ].join("\n");
  });
}
