import { createCookie, type LoaderFunctionArgs } from "@remix-run/node";
import { SESSION_LIFE } from "~/domain/accounts/sessions";
import type { Acceptance } from "~/domain/accounts/terms";
import { DAY, HOUR, MINUTE, SECOND } from "~/platform/clock";

export type Args = Pick<LoaderFunctionArgs, "request" | "context">;

function signedCookie<Value>(name: string, life: number) {
  const cookie = ({ context }: Args) =>
    createCookie(name, {
      httpOnly: true,
      sameSite: "lax",
      secure: context.ctx.settings.APP_URL.startsWith("https:"),
      secrets: [context.ctx.settings.SESSION_SECRET],
    });
  const removal = (args: Args) => cookie(args).serialize("", { maxAge: 0 });
  return {
    removal,
    read: async (args: Args): Promise<Value | undefined> =>
      (await cookie(args).parse(args.request.headers.get("Cookie"))) || undefined,
    write: async (args: Args, value: Value) =>
      args.context.setCookie(await cookie(args).serialize(value, { maxAge: life / SECOND })),
    remove: async (args: Args) => args.context.setCookie(await removal(args)),
  };
}

export const sessionCookie = signedCookie<string>("dearly_session", SESSION_LIFE);
export const tokenCookie = signedCookie<string>("dearly_token", 365 * DAY);
export const termsCookie = signedCookie<Acceptance>("dearly_terms", 365 * DAY);
/** The page that the lock covered, to go back to. */
export const coveredCookie = signedCookie<{ path: string; at: number }>("dearly_covered", DAY);
/** The database keeps no street address, so the browser holds it while the buyer is at the provider. */
export const addressCookie = signedCookie<Record<string, string>>("dearly_address", 2 * HOUR);
export const noticeCookie = signedCookie<{ text: string; tone: "good" | "bad" }>("dearly_notice", MINUTE);
/** Whose chat this browser keeps a draft for, so that it can be told to drop it after a divorce elsewhere. */
export const chatCookie = signedCookie<string>("dearly_chat", 365 * DAY);
