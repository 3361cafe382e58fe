import { parsePhoneNumberFromString } from "libphonenumber-js/max";
import type { Queries } from "~/platform/database/database";
import { normalEmail } from "../../accounts/fields";
import { Refusal } from "../../refusal";
import { findPhone } from "../../texting/find-phone";

async function ownerOfPhone(db: Queries, typed: string): Promise<string | undefined> {
  const numbers = [typed, `+${typed}`].flatMap(
    (text) => parsePhoneNumberFromString(text, { defaultCountry: "US", extract: false })?.number ?? [],
  );
  for (const number of numbers) {
    const phone = await findPhone(db, number);
    if (!phone) continue;
    return (await db.companion.findUnique({ where: { id: phone.companionId }, select: { userId: true } }))
      ?.userId;
  }
}

/** Payments outlive an account, so a reference can name a user who no longer exists. */
export async function findUserId(db: Queries, typed: string): Promise<string> {
  const who = typed.normalize("NFKC").trim();
  const references = [{ id: who }, { userId: who }, { checkoutId: who }];
  const userId =
    (await db.user.findFirst({ where: { OR: [{ id: who }, { email: normalEmail(who) }] } }))?.id ??
    (await db.order.findFirst({ where: { OR: references } }))?.userId ??
    (await db.payment.findUnique({ where: { id: who }, select: { order: true } }))?.order.userId ??
    (await ownerOfPhone(db, who));
  if (userId) return userId;
  throw new Refusal(`No account has the email, phone number, id or payment reference "${who}".`, "missing");
}
