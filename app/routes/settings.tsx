import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { lockNotice } from "~/domain/accounts/lock";
import { endAllSessions, sessionsOf } from "~/domain/accounts/sessions";
import { timeZones } from "~/domain/accounts/time-zones";
import type { User } from "~/domain/accounts/user";
import { accessOf } from "~/domain/billing/access";
import { PLANS } from "~/domain/billing/plans";
import { type Companion, companionOf } from "~/domain/companions/companion";
import { OUR_FIELDS } from "~/domain/companions/options";
import { saveOurStory, storyFields } from "~/domain/companions/our-story";
import {
  DEFAULT_NICKNAME,
  nicknameSchema,
  saveNickname,
  saveSteering,
  saveTimeZone,
  steeringSchema,
} from "~/domain/companions/steering";
import { timeLabels } from "~/domain/messages/local-time";
import { keyNotice, keyTrouble } from "~/domain/missing-key";
import { greet } from "~/domain/replies/greeting";
import { textingOverview } from "~/domain/texting/overview";
import { handleButton, postedForm, submit } from "~/http/forms";
import { requireSession, requireUser } from "~/http/guards";
import { redirectWithNotice } from "~/http/redirects";
import { leave } from "~/http/session";
import { bringUpToDate } from "~/http/stale-forms";
import { Settings, type SettingsData } from "~/ui/settings/settings";
import styles from "~/ui/settings/settings.css?inline";
import type { Screen } from "~/ui/site";
import textingStyles from "~/ui/texting/texting.css?inline";

export const handle: Screen = { title: "Settings", styles: [styles, textingStyles] };

function aboutYou(user: User, companion: Companion | null) {
  const { timeZone, pronouns, aboutMe, replyLength, talkStyle } = user;
  const nickname = user.nickname ?? DEFAULT_NICKNAME;
  return {
    nickname,
    timeZone,
    pronouns,
    aboutMe,
    replyLength,
    talkStyle,
    ...(companion && storyFields(companion)),
  };
}

export async function loader(args: LoaderFunctionArgs): Promise<SettingsData> {
  const { ctx } = args.context;
  const { user, sessionId } = await requireSession(args);
  const { email, timeZone } = user;
  const now = ctx.clock.now();
  const access = await accessOf(ctx.db, user.id, now);
  const companion = await companionOf(ctx, user.id);
  const trouble = await keyTrouble(ctx, user);
  const labels = timeLabels(timeZone, now);
  return {
    email,
    locked: user.lock ? lockNotice(ctx.settings, user.lock) : trouble && keyNotice(trouble),
    plan: access ? (access.preview ? "Free preview" : PLANS[access.plan].name) : "No plan",
    name: companion?.name,
    // Without the key these read as blank, and saving that later would erase them.
    you: trouble ? {} : aboutYou(user, companion),
    marriage: companion?.id,
    zones: [...new Set([...timeZones(), timeZone ?? "UTC"])],
    texting: await textingOverview(ctx, user),
    offers: {
      sms: ctx.services.sms !== undefined,
      speech: ctx.services.speech !== undefined,
      albums: ctx.services.images !== undefined,
      mature: ctx.settings.MATURE_CONTENT === "on",
    },
    devices: (await sessionsOf(ctx, user.id)).map(({ id, browser, system, address, lastUsedAt }) => ({
      name: `${browser} on ${system}`,
      detail: `${address} · ${id === sessionId ? "This device" : labels.day(lastUsedAt.getTime())}`,
    })),
  };
}

export async function action(args: ActionFunctionArgs) {
  const { ctx } = args.context;
  const user = await requireUser(args);
  const posted = await postedForm(args);
  const { fields, text } = posted;
  const intent = text("intent");
  if (intent === "sign-out-everywhere") {
    return handleButton(args, async () => {
      await endAllSessions(ctx, user.id);
      return leave(args, "/login", "You are signed out on every device.");
    });
  }
  bringUpToDate(posted, aboutYou(user, await companionOf(ctx, user.id)));
  const story = Object.fromEntries(
    OUR_FIELDS.filter((name) => fields.has(name)).map((name) => [name, text(name) ?? ""]),
  );
  if (intent === "steering" && !fields.has("nickname")) {
    return submit(args, steeringSchema, async (steering) =>
      redirectWithNotice(args, "/settings", await saveSteering(ctx, user, steering)),
    );
  }
  return submit(args, steeringSchema.extend(nicknameSchema.shape), async (form) => {
    const referral = await saveOurStory(ctx, user, story);
    const steers = intent === "steering" || fields.has("aboutMe");
    const notice = steers ? await saveSteering(ctx, user, form) : "Saved.";
    if (fields.has("timeZone")) await saveTimeZone(ctx, user.id, form.timeZone ?? null);
    // A default that merely came along with another button is no choice, so the chat still asks.
    if (
      !["steering", "story"].includes(intent ?? "") ||
      user.nickname ||
      form.nickname !== DEFAULT_NICKNAME
    ) {
      const named = await saveNickname(ctx, user.id, form);
      // The chat's own dialog will not show now, so this is when he says hello.
      const companion = !user.nickname && (await companionOf(ctx, user.id));
      if (companion) await greet(ctx, { user: named, companion });
    }
    return redirectWithNotice(args, "/settings", `${notice} ${referral}`.trim());
  });
}

export default function SettingsRoute() {
  return <Settings {...(useLoaderData() as SettingsData)} />;
}
