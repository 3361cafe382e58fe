import { dropExpired } from "~/domain/accounts/drop-expired";
import { tellOldAddress } from "~/domain/accounts/email-address";
import { emailLink } from "~/domain/accounts/email-links";
import { dropLeftoverPictures } from "~/domain/albums/leftovers";
import { giveUpOnPictures, makePicture } from "~/domain/albums/make-picture";
import {
  emailCancellation,
  emailFailure,
  emailReceipt,
  emailRefund,
  emailRenewal,
} from "~/domain/billing/emails";
import { stopRenewalJob } from "~/domain/billing/manage";
import { endPreview } from "~/domain/billing/preview";
import { reconcile, syncJob } from "~/domain/billing/sync";
import { startDueCheckIns } from "~/domain/check-ins/start";
import { dropLeftovers } from "~/domain/companions/leftovers";
import { removeFiles } from "~/domain/companions/media";
import { failPortrait, makePortrait } from "~/domain/companions/portrait";
import type { Context } from "~/domain/context";
import { removeRest } from "~/domain/divorce/set-aside";
import { drawImportedFacts } from "~/domain/imports/draw-facts";
import { dropStaleImports } from "~/domain/imports/undo";
import { workOnImports } from "~/domain/imports/work";
import { JOB_KINDS, type JobName, type RunningJob, type SubjectOf } from "~/domain/jobs";
import { writeLife } from "~/domain/life/write";
import { onConversation } from "~/domain/memory/conversation";
import { catchUpVectors, embedWhenFree } from "~/domain/memory/embed";
import { drawFacts } from "~/domain/memory/facts/draw";
import { indexMessages } from "~/domain/memory/index-messages";
import { postBillingNotice, postMendedNotice } from "~/domain/messages/billing-notice";
import { removeCleared } from "~/domain/messages/remove-cleared";
import { requireKeyOf } from "~/domain/missing-key";
import { sendNotification } from "~/domain/notifications/notify";
import { emailAlert, lookForTrouble } from "~/domain/operations/alerts";
import { backUpDaily } from "~/domain/operations/backups/daily";
import { replayErasures, sendJournal } from "~/domain/operations/backups/erasure-journal";
import { removeStrays } from "~/domain/operations/backups/strays";
import { checkUp, noteNewestBackup } from "~/domain/operations/observations";
import { destroyKey, rewrapKeys } from "~/domain/operations/sealing/keys";
import { sealExisting } from "~/domain/operations/sealing/seal-existing";
import { wipeSpareRoom } from "~/domain/operations/sealing/wipe";
import { checkAgain } from "~/domain/replies/care";
import { apologise, writeReply } from "~/domain/replies/write-reply";
import { scrub } from "~/domain/scrub";
import { catchUp, queueCatchUp } from "~/domain/texting/catch-up";
import { deliverText, giveUpOnText } from "~/domain/texting/deliver";
import { writeOffText } from "~/domain/texting/outcome";
import { passTextOn } from "~/domain/texting/pass-on";
import { textMessage } from "~/domain/texting/text-message";
import { deleteAtProvider } from "~/domain/voice/custom-voice";
import { giveUpSpeaking, speakMessage } from "~/domain/voice/speak-message";
import type { JobKind } from "~/platform/jobs/queue";

type Handler<Name extends JobName> = (ctx: Context, job: RunningJob<SubjectOf<Name>>) => Promise<unknown>;

const RUN: { [Name in JobName]: Handler<Name> } = {
  "accounts.email-link": emailLink,
  "accounts.email-changed": tellOldAddress,
  "accounts.drop-expired": dropExpired,
  "billing.end-preview": endPreview,
  "billing.stop-renewal": stopRenewalJob,
  "billing.sync": syncJob,
  "billing.reconcile": reconcile,
  "billing.email-receipt": emailReceipt,
  "billing.email-refund": emailRefund,
  "billing.email-failure": emailFailure,
  "billing.email-cancellation": emailCancellation,
  "billing.email-renewal": emailRenewal,
  "companions.portrait": makePortrait,
  "companions.remove-files": removeFiles,
  "companions.drop-leftovers": dropLeftovers,
  "messages.billing-notice": postBillingNotice,
  "messages.billing-mended": postMendedNotice,
  "messages.remove-cleared": removeCleared,
  "messages.scrub": scrub,
  "life.write": writeLife,
  "memory.index": onConversation(indexMessages),
  "memory.embed": onConversation(embedWhenFree),
  "memory.catch-up": catchUpVectors,
  "memory.ask": onConversation(drawFacts),
  "replies.write": writeReply,
  "replies.check-again": checkAgain,
  "voice.speak-reply": speakMessage,
  "voice.delete": deleteAtProvider,
  "albums.make-picture": makePicture,
  "albums.drop-leftovers": dropLeftoverPictures,
  "texting.pass-on": passTextOn,
  "texting.catch-up-timer": queueCatchUp,
  "texting.catch-up": catchUp,
  "texting.send": textMessage,
  "texting.deliver": deliverText,
  "texting.write-off": writeOffText,
  "texting.forget": async ({ services }, { subject }) => services.sms?.forgetConversation(subject),
  "texting.check-ins": startDueCheckIns,
  "notifications.send": sendNotification,
  "imports.work": workOnImports,
  "imports.draw-facts": drawImportedFacts,
  "imports.drop-stale": dropStaleImports,
  "divorce.remove-rest": removeRest,
  "operations.email-alert": emailAlert,
  "operations.look-for-trouble": lookForTrouble,
  "operations.check-up": checkUp,
  "operations.back-up": (ctx) => backUpDaily(ctx).then(() => noteNewestBackup(ctx)),
  "operations.journal-erasures": sendJournal,
  "operations.replay-erasures": (ctx) => replayErasures(ctx, ctx.clock.now()),
  "operations.remove-strays": removeStrays,
  "operations.seal": sealExisting,
  "operations.destroy-key": destroyKey,
  "operations.rewrap-keys": rewrapKeys,
  "operations.wipe": wipeSpareRoom,
};

/** What happens when a job's tries are spent. The others just end. */
const GIVE_UP: { [Name in JobName]?: Handler<Name> } = {
  "companions.portrait": failPortrait,
  "replies.write": apologise,
  "voice.speak-reply": giveUpSpeaking,
  "albums.make-picture": giveUpOnPictures,
  "texting.deliver": giveUpOnText,
};

function kindOf<Name extends JobName>(name: Name): JobKind<Context> {
  const { subject: read, payer, ...rules } = JOB_KINDS[name];
  const handle = (handler: Handler<Name> | undefined) => async (ctx: Context, job: RunningJob) => {
    const payers = {
      companion: { companionId: job.companionId ?? undefined },
      user: { userId: job.subject.split(" ")[0] },
      site: {},
    };
    if (job.companionId) await requireKeyOf(ctx, job.companionId);
    const replyStartedAt = name === "replies.write" ? performance.now() : undefined;
    await ctx.spending.work.run({ payer: async () => payers[payer], replyStartedAt }, () =>
      handler?.(ctx, { ...job, subject: read(job.subject) as SubjectOf<Name> }),
    );
  };
  return { name, ...rules, run: handle(RUN[name]), giveUp: handle(GIVE_UP[name]) };
}

export const JOBS = (Object.keys(JOB_KINDS) as JobName[]).map(kindOf);
