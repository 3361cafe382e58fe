import type { ChatPrompt } from "~/services/chat/chat-model";
import { withoutTemplateMarkup } from "~/services/chat/template-markup";
import { ProviderError } from "~/services/provider-error";
import { type Companion, findCompanion } from "../companions/companion";
import type { Context } from "../context";
import { withHisModel } from "../his-model";
import type { RunningJob } from "../jobs";
import { formatted } from "../messages/formatting/formatted";
import { endsWhole, sentencesOf } from "../messages/formatting/sentence-ends";
import { oneLine } from "../text";
import { dayBrief, worldBrief } from "./briefs";
import { latestDays } from "./days";
import { isQuiet } from "./quiet-life";

const DRAFTS = 2;
const WORLD = { tokens: 260, lines: 6, sentences: 2 };
const DAY = { tokens: 110, lines: 1, sentences: 3 };
const EARLIER_DAYS = { small: 3, large: 12 };
const LONGEST_SENTENCE = 300;
const LIST_MARK = /^(?:[-•]|\d[.)]) /;

/** The whole sentences of each line that the model wrote. Headings and a last line cut short have none. */
async function ask(ctx: Context, job: RunningJob, brief: ChatPrompt, maxTokens: number): Promise<string[][]> {
  let written = "";
  const request = { ...brief, maxTokens, temperature: 0.8, background: true, signal: job.signal };
  for await (const piece of ctx.services.chat.stream(request)) written += piece;
  return formatted(withoutTemplateMarkup(written))
    .text.split("\n")
    .map((line) => sentencesOf(oneLine(line).replace(LIST_MARK, "")).map(oneLine))
    .map((line) => line.filter((sentence) => endsWhole(sentence) && sentence.length <= LONGEST_SENTENCE))
    .filter((line) => line.length > 0);
}

/** A draft with any drama is dropped whole, since the sentences around it speak of the same thing. */
async function compose(ctx: Context, job: RunningJob, brief: ChatPrompt, size: typeof DAY) {
  for (let draft = 0; draft < DRAFTS; draft++) {
    const written = await ask(ctx, job, brief, size.tokens);
    const lines = written.slice(0, size.lines).map((line) => line.slice(0, size.sentences));
    const verdicts = await Promise.all(
      lines.flat().map((sentence) => isQuiet(ctx.services.encoder, sentence)),
    );
    if (lines.length > 0 && verdicts.every(Boolean)) return lines.map((line) => line.join(" ")).join("\n");
  }
}

/** Stores only if his world is still the one that it was written from. The user may have edited it meanwhile. */
async function worldOf(ctx: Context, job: RunningJob, him: Companion): Promise<string | null | undefined> {
  if (him.world) return him.world;
  const world = await compose(ctx, job, worldBrief(him), WORLD);
  if (!world) return undefined;
  return ctx.db.$transaction(async (tx) => {
    const now = await findCompanion(tx, him.id);
    if (!now || now.world) return now?.world;
    await tx.companion.update({ where: { id: him.id }, data: { world } });
    return world;
  });
}

async function writeNextDay(ctx: Context, job: RunningJob, him: Companion): Promise<void> {
  const companionId = him.id;
  const world = await worldOf(ctx, job, him);
  const days = await latestDays(
    ctx.db,
    companionId,
    EARLIER_DAYS[ctx.services.chat.small ? "small" : "large"],
  );
  if (!world || days[0]?.day === null) return;
  const count = await ctx.db.lifeDay.count({ where: { companionId } });
  const earlier = days.map(({ news }) => news);
  const news = await compose(ctx, job, dayBrief(him, world, earlier, count), DAY);
  await ctx.db.$transaction(async (tx) => {
    if (!(await job.finish(tx)) || !news) return;
    const [newest] = await latestDays(tx, companionId, 1);
    if (newest?.day === null || (await findCompanion(tx, companionId))?.world !== world) return;
    await tx.lifeDay.create({ data: { companionId, news } });
  });
}

/** Writes his world if he has none, and then the next day's news. If nothing usable comes, a later reply asks again. */
export async function writeLife(ctx: Context, job: RunningJob): Promise<void> {
  const him = await findCompanion(ctx.db, job.subject);
  if (!him) return;
  await writeNextDay(withHisModel(ctx, him), job, him).catch((error) => {
    if (!(error instanceof ProviderError && error.reason === "refused")) throw error;
  });
}
