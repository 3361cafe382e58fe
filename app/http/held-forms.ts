// What is typed after a session has ended waits in memory, for the same browser to sign in to the same marriage.
import { DAY } from "~/platform/clock";
import { type Args, tokenCookie } from "./cookies";
import type { PostedForm } from "./request-context";

interface Held<Value> {
  token: string;
  until: number;
  value: Value;
}

function heldForms<Value>(kind: string) {
  return {
    /** Call it once the form's token is checked. */
    hold({ context: { ctx } }: Args, form: PostedForm, value: Value): void {
      const [marriage, token = ""] = [form.text("marriage"), form.text("csrf")];
      if (!marriage) return;
      const held: Held<Value> = { token, until: ctx.clock.now().getTime() + DAY, value };
      const key = `${kind} ${marriage}`;
      ctx.recentForms.set(key, held, key.length + JSON.stringify(held).length);
    },
    async take(args: Args, marriage: string): Promise<Value | undefined> {
      const { recentForms, clock } = args.context.ctx;
      const held = recentForms.get(`${kind} ${marriage}`) as Held<Value> | undefined;
      if (!held || held.token !== (await tokenCookie.read(args))) return undefined;
      recentForms.delete(`${kind} ${marriage}`);
      return held.until > clock.now().getTime() ? held.value : undefined;
    },
  };
}

export const heldProfile = heldForms<Record<string, string | undefined>>("profile");
export const heldMessage = heldForms<string>("message");
