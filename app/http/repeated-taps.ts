// After a double tap a browser shows only the second answer, and never gets the cookies of the first.
import { hashSecret } from "~/domain/accounts/secrets";
import { SECOND } from "~/platform/clock";
import { type Args, tokenCookie } from "./cookies";
import type { PostedForm } from "./request-context";

const SAME_TAP_MS = 15 * SECOND;
const TAP_BYTES = 2000;

interface Tap {
  requestId: string;
  digest: string;
  at: number;
  /** Undefined if it was refused. */
  answer: Promise<{ body: string; init: ResponseInit; cookies: string[] } | undefined>;
}

async function lastTap(args: Args) {
  const token = await tokenCookie.read(args);
  const key = `tap ${token}`;
  return token ? { key, tap: args.context.ctx.recentForms.get(key) as Tap | undefined } : undefined;
}

/** Once a browser has sent any other form, the same one again is no longer a double tap. */
export async function forgetEarlierTap(args: Args): Promise<void> {
  const last = await lastTap(args);
  if (last?.tap && last.tap.requestId !== args.context.requestId)
    args.context.ctx.recentForms.delete(last.key);
}

/** Acts, unless this browser has just sent the very same form with success. That answer is then given again. */
export async function answerOnce<Answer extends Response>(
  args: Args,
  form: PostedForm,
  act: () => Promise<Answer>,
): Promise<Answer> {
  const { context, request } = args;
  const { ctx, requestId, setCookie } = context;
  const digest = hashSecret(JSON.stringify([request.url, ...form.fields]));
  const at = ctx.clock.now().getTime();
  const key = (await lastTap(args))?.key;
  if (!key) return act();
  const tap = ctx.recentForms.get(key) as Tap | undefined;
  const earlier = tap?.digest === digest && at - tap.at < SAME_TAP_MS && (await tap.answer);
  if (earlier) {
    for (const cookie of earlier.cookies) setCookie(cookie);
    return new Response(earlier.body, earlier.init) as Answer;
  }

  const cookies: string[] = [];
  context.setCookie = (cookie) => {
    cookies.push(cookie);
    setCookie(cookie);
  };
  const acting = act();
  async function record(response: Response) {
    const init = { status: response.status, headers: [...response.headers] };
    return response.status < 400 ? { body: await response.clone().text(), init, cookies } : undefined;
  }
  const answer = acting.then(record, () => undefined);
  ctx.recentForms.set(key, { requestId, digest, at, answer } satisfies Tap, TAP_BYTES);
  await answer;
  return acting;
}
