import type { Queries } from "~/platform/database/database";
import type { Phone } from "~/platform/database/generated/client";
import { KeyError } from "~/platform/sealing/key-error";
import type { IncomingText } from "~/services/sms/sms";
import type { Context } from "../context";
import { enqueue } from "../jobs";
import { checkCare } from "../safety/care-check";
import { countReferral } from "../safety/referral-counts";
import { referralText } from "../safety/referrals";
import { tidy } from "../text";
import { cheapen } from "./cheap-text";
import { findPhone } from "./find-phone";
import { asksToStop, type Command, commandIn } from "./keywords";
import { isOptedOut, optIn, optOut, setEnabled } from "./opt-out";
import { queueText } from "./outbox";
import { helpText, stoppedText, welcomeText } from "./wording";

/** Obeys a request in the sender's own words, which Twilio knows nothing of, and confirms it. */
export async function stopAsAsked(ctx: Context, tx: Queries, number: string): Promise<void> {
  const now = ctx.clock.now();
  const phone = await findPhone(tx, number);
  if (!phone) return optOut(tx, number, ctx.services.sms?.number ?? "", now);
  if (!phone.enabled) return;
  await setEnabled(tx, number, false);
  await queueText(tx, phone, { kind: "service", body: stoppedText(ctx.settings) }, now);
}

/** Twilio confirms its own STOP and START. Whatever it does not know about, we confirm. */
async function obey(ctx: Context, tx: Queries, command: Command, text: IncomingText, phone: Phone | null) {
  const { settings } = ctx;
  const now = ctx.clock.now();
  const answer = async (body: string) =>
    void (phone && (await queueText(tx, phone, { kind: "service", body }, now)));

  if (command === "help") {
    await answer(helpText(settings));
  } else if (command === "start") {
    if (phone?.enabled === false && !(await isOptedOut(tx, text.from))) await answer(welcomeText(settings));
    await optIn(tx, text.from);
  } else if (command === "stop") {
    await optOut(tx, text.from, ctx.services.sms?.number ?? "", now);
  } else {
    await stopAsAsked(ctx, tx, text.from);
  }
}

/** Each chat has one job at a time, which queues the next, so texts keep their order. */
async function store(tx: Queries, phone: Phone, text: IncomingText, isForChat: boolean, now: Date) {
  const { companionId, number } = phone;
  const { sid, hasMedia } = text;
  const isFirst = (await tx.text.count({ where: { companionId, state: "waiting" } })) === 0;
  const state = isForChat ? "waiting" : "received";
  await tx.text.create({
    data: {
      companionId,
      number,
      sid,
      hasMedia,
      state,
      kind: "incoming",
      body: tidy(text.body),
      createdAt: now,
    },
  });
  if (isForChat && isFirst) await enqueue(tx, { kind: "texting.pass-on", subject: companionId, companionId });
}

/** Nothing of a stranger's is stored, and a stranger is answered only with help. After STOP, Twilio drops even that. */
async function answerStranger(ctx: Context, text: IncomingText, command: Command | undefined) {
  if (command === "help") return helpText(ctx.settings);
  if (command === "stop" || command === "start") return undefined;
  const { encoder } = ctx.services;
  const { crisis, language } = await checkCare(encoder, text.body);
  if (!command && (await asksToStop(encoder, text.body)))
    await ctx.db.$transaction((tx) => stopAsAsked(ctx, tx, text.from));
  if (!crisis) return undefined;
  await countReferral(ctx.db, crisis.kind, ctx.clock.now());
  return cheapen(referralText(crisis, language, null));
}

/** Twilio labels every "yes" as START, even one that answers a question of his. */
function commandOf({ keyword, body }: IncomingText, optedOut: boolean, off = false): Command | undefined {
  return keyword && (keyword !== "start" || optedOut) ? keyword : commandIn(body, { optedOut, off });
}

/** Without the chat's key nothing can be stored, but STOP and a crisis cannot wait. Catching up brings the text later. */
async function answerWithoutKey(ctx: Context, text: IncomingText, superseded: boolean) {
  const command = commandOf(text, false);
  if (command === "help") return helpText(ctx.settings);
  const stops = command ? command !== "start" : await asksToStop(ctx.services.encoder, text.body);
  if (stops && !superseded)
    await setEnabled(ctx.db, text.from, false).catch((error) => ctx.log.error("sms.stop", error));
  const { crisis, language } = await checkCare(ctx.services.encoder, text.body);
  return crisis ? cheapen(referralText(crisis, language, null)) : undefined;
}

/** Stores a text once and obeys its keyword, without waiting for any model. Resolves to an answer that needs no chat. */
export function receiveText(
  ctx: Context,
  text: IncomingText,
  { superseded = false, at = ctx.clock.now() } = {},
): Promise<string | undefined> {
  return storeAndObey(ctx, text, superseded, at).catch((error) => {
    if (error instanceof KeyError) return answerWithoutKey(ctx, text, superseded);
    throw error;
  });
}

async function storeAndObey(ctx: Context, text: IncomingText, superseded: boolean, at: Date) {
  const received = await ctx.db.$transaction(async (tx) => {
    if (await tx.text.count({ where: { sid: text.sid } })) return undefined;
    const phone = await findPhone(tx, text.from);
    const command = commandOf(text, await isOptedOut(tx, text.from), phone?.enabled === false);
    // A request in the user's own words may say more, which the care check must read.
    if (phone) await store(tx, phone, text, !command || command === "askedToStop", at);
    if (command && !superseded) await obey(ctx, tx, command, text, phone);
    return { phone, command };
  });
  if (!received) return undefined;
  if (!received.phone) return answerStranger(ctx, text, received.command);
}
