import { parseWithZod } from "@conform-to/zod/v4";
import { json } from "@remix-run/node";
import type { z } from "zod";
import { isDiskFull, storageFull } from "~/domain/health";
import { keyRefusal } from "~/domain/missing-key";
import { Refusal } from "~/domain/refusal";
import { KeyError } from "~/platform/sealing/key-error";
import { requireToken } from "./anti-forgery";
import { type FileLimit, parseForm } from "./body";
import type { Args } from "./cookies";
import { answerOnce, forgetEarlierTap } from "./repeated-taps";
import type { PostedForm } from "./request-context";
import { requireSameMarriage } from "./stale-forms";
import { STATUSES } from "./statuses";

const NEVER_SENT_BACK = ["password", "confirmPassword", "currentPassword", "pin", "csrf"];

/** The form, with its token not yet checked. `uploads` names the fields that may hold a file. */
export function postedForm(
  { request, context }: Args,
  uploads: string[] = [],
  limit?: FileLimit,
): Promise<PostedForm> {
  context.form ??= parseForm(context.ctx, request, uploads, limit);
  return context.form;
}

/** Checks the token and acts. A Refusal goes to `onRefusal`, which can hand back what was typed. */
export async function handleForm<Done, Refused>(
  args: Args,
  act: (form: PostedForm) => Promise<Done>,
  onRefusal: (refusal: Refusal, form: PostedForm) => Refused,
  uploads?: string[],
): Promise<Done | Awaited<Refused>> {
  const form = await postedForm(args, uploads);
  try {
    await requireToken(args, form);
    await forgetEarlierTap(args);
    await requireSameMarriage(args, form);
    return await act(form);
  } catch (error) {
    if (error instanceof Refusal) return await onRefusal(error, form);
    if (error instanceof KeyError) return await onRefusal(keyRefusal(error.trouble), form);
    if (!isDiskFull(error)) throw error;
    args.context.ctx.log.error("disk.full", error);
    return await onRefusal(storageFull(), form);
  } finally {
    await form.close();
  }
}

/** For a form with nothing to type: a Refusal becomes an error page. */
export function handleButton<Done>(
  args: Args,
  act: (form: PostedForm) => Promise<Done>,
  uploads?: string[],
): Promise<Done> {
  const showError = ({ message, code }: Refusal): never => {
    throw new Response(message, { status: STATUSES[code] });
  };
  return handleForm(args, act, showError, uploads);
}

/** Validates and acts. Bad input or a Refusal answers `{ intent, result }`, for conform's `useForm`. */
export async function submit<Schema extends z.ZodType, Done>(
  args: Args,
  schema: Schema,
  act: (value: z.output<Schema>) => Promise<Done>,
) {
  const form = await postedForm(args);
  const submission = parseWithZod(form.fields, { schema });
  const refuse = (status: number, errors: Parameters<typeof submission.reply>[0] = {}) =>
    json(
      { intent: form.text("intent"), result: submission.reply({ ...errors, hideFields: NEVER_SENT_BACK }) },
      status,
    );

  return handleForm(
    args,
    async () => (submission.status === "success" ? act(submission.value) : refuse(400)),
    ({ message, code, fields }) =>
      refuse(STATUSES[code], {
        formErrors: Object.values(fields).includes(message) ? undefined : [message],
        fieldErrors: Object.fromEntries(Object.entries(fields).map(([name, problem]) => [name, [problem]])),
      }),
  );
}

/** For an action that succeeds only once, so that a double tap would report its failure. */
export function onceOnly<Answer extends Response>(action: (args: Args) => Promise<Answer>) {
  return async (args: Args) => answerOnce(args, await postedForm(args), () => action(args));
}

/** An id from a form or an address, or undefined for anything else. */
export function readId(text: string | null | undefined): number | undefined {
  return /^\d{1,15}$/.test(text ?? "") ? Number(text) : undefined;
}
