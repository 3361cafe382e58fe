import { hasAlbums } from "~/domain/albums/gallery";
import { type Access, hasFeature, quotasOf } from "~/domain/billing/access";
import { type Allowance, planWith } from "~/domain/billing/plans";
import type { Couple } from "~/domain/companions/couple";
import type { Context } from "~/domain/context";
import { smsIsOn } from "~/domain/texting/phone";
import type { ChatData } from "~/ui/chat/chat-data";

/** Leaves out what the operator has switched off, and names the plan for what the user's lacks. */
export async function menuOf(
  ctx: Context,
  { user, companion }: Couple,
  access: Access | undefined,
): Promise<ChatData["menu"]> {
  const { images, sms } = ctx.services;
  const quotas = quotasOf(access);
  const needs = (allowance: Allowance) => (quotas[allowance] ? undefined : planWith(allowance));
  const mature = hasFeature(access, "mature") ? { on: user.nsfwEnabled } : { needs: planWith("mature") };
  return {
    // Pictures stay the user's after their provider is switched off.
    gallery: images !== undefined || (await hasAlbums(ctx.db, companion.id)),
    albums: images && { needs: needs("albums") },
    picture: images && { needs: needs("pictures") },
    sms: sms && { on: await smsIsOn(ctx, companion.id), needs: needs("texts") },
    mature: ctx.settings.MATURE_CONTENT === "on" ? mature : undefined,
  };
}
