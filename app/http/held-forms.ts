// What is typed after a session has ended waits in memory, for the same browser to sign in to the same marriage.
import { type Args, tokenCookie } from "./cookies";
import type { PostedForm } from "./request-context";

const MOST_HELD = 5;

type Held<Value> = { token: string | undefined; value: Value }[];

function heldForms<Value>(kind: string) {
  const keyOf = (marriage: string) => `${kind} ${marriage}`;
  const heldFor = ({ context }: Args, marriage: string) =>
    (context.ctx.recentForms.get(keyOf(marriage)) ?? []) as Held<Value>;
  const keep = ({ context }: Args, marriage: string, held: Held<Value>) =>
    context.ctx.recentForms.set(keyOf(marriage), held, marriage.length + JSON.stringify(held).length);
  return {
    /** Call it once the form's token is checked. */
    hold(args: Args, form: PostedForm, value: Value): void {
      const marriage = form.text("marriage");
      if (marriage)
        keep(
          args,
          marriage,
          [...heldFor(args, marriage), { token: form.text("csrf"), value }].slice(-MOST_HELD),
        );
    },
    /** Oldest first. */
    async take(args: Args, marriage: string): Promise<Value[]> {
      if (heldFor(args, marriage).length === 0) return [];
      const token = await tokenCookie.read(args);
      const held = heldFor(args, marriage);
      keep(
        args,
        marriage,
        held.filter((form) => form.token !== token),
      );
      return held.filter((form) => form.token === token).map(({ value }) => value);
    },
  };
}

export const heldProfile = heldForms<Record<string, string | undefined>>("profile");
export const heldMessage = heldForms<string>("message");
