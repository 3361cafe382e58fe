import type { ReactNode } from "react";
import type { TextingOverview } from "~/domain/texting/view";
import { Alert } from "../alert";
import { Button, PostForm } from "../form";
import { Icon } from "../icon";
import { PrivacyCard } from "../lock/pin-settings";
import { Page } from "../page";
import { TextingSummary } from "../texting/texting-summary";
import { AboutYou } from "./about-you";

export interface SettingsData {
  email: string;
  locked?: string;
  plan: string;
  /** His name, when there is a companion. */
  name?: string;
  you: Record<string, string | null>;
  marriage?: string;
  zones: string[];
  texting: TextingOverview | undefined;
  offers: Record<"sms" | "speech" | "albums" | "mature", boolean>;
  devices: { name: string; detail: string }[];
}

const Entry = ({ to, title, children }: { to: string; title: string; children?: ReactNode }) => (
  <li>
    <a href={to}>
      {title}
      {children && <small>{children}</small>}
    </a>
  </li>
);

const Group = ({ title, children }: { title: string; children: ReactNode }) => (
  <section className="card stack">
    <h2>{title}</h2>
    <ul className="entries">{children}</ul>
  </section>
);

function HisGroup({ name, offers }: Pick<SettingsData, "offers"> & { name: string }) {
  return (
    <Group title={name}>
      <Entry to="/edit-husband" title="His profile, portrait and voice" />
      <Entry to="/memories" title="What he remembers" />
      {offers.speech && <Entry to="/voice" title="A custom voice" />}
      {offers.albums && <Entry to="/albums" title="Photo albums" />}
      <Entry to="/check-ins" title="Check-ins">
        Let him write first
      </Entry>
      <Entry to="/notifications" title="Notifications">
        Hear when he writes
      </Entry>
      {offers.sms && <Entry to="/sms" title="SMS Communication" />}
      {offers.mature && <Entry to="/mature" title="NSFW Content" />}
    </Group>
  );
}

function Devices({ devices }: Pick<SettingsData, "devices">) {
  return (
    <PostForm intent="sign-out-everywhere" className="card stack">
      <h2>Signed-in devices</h2>
      <ul className="entries">
        {devices.map(({ name, detail }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: rendered once, and two devices can look alike
          <li key={index}>
            <p>
              {name}
              <small>{detail}</small>
            </p>
          </li>
        ))}
      </ul>
      <Button look="secondary">Sign out everywhere</Button>
    </PostForm>
  );
}

export function Settings(data: SettingsData) {
  const { email, locked, plan, name, you, zones, texting, offers, devices } = data;
  return (
    <Page width="wide">
      <div className="settings-top">
        <h1>Settings</h1>
        <a className="button quiet" href={name ? "/chatbot" : "/create-husband"}>
          <Icon name="back" />
          {name ? "Back to chat" : "Create him"}
        </a>
      </div>
      {locked && <Alert tone="bad">{locked}</Alert>}
      <div className="settings">
        <div className="stack">
          {name && !locked && <HisGroup name={name} offers={offers} />}
          <AboutYou values={you} zones={zones} marriage={data.marriage} />
        </div>
        <div className="stack">
          <Group title="Account">
            <Entry to="/subscription" title="Subscription">
              {plan}
            </Entry>
            <Entry to="/settings/email" title="Email">
              {email}
            </Entry>
            <Entry to="/settings/password" title="Password" />
            <Entry to="/terms" title="Terms of Service" />
          </Group>
          {name && texting && (texting.allowance || texting.phone) && (
            <section className="card stack">
              <h2>Texts</h2>
              <TextingSummary name={name} overview={texting} />
            </section>
          )}
          <PrivacyCard />
          <Devices devices={devices} />
          <Group title="Your data">
            <Entry to="/export" title="Export everything">
              One ZIP, with a readable transcript
            </Entry>
            {!locked && (
              <Entry to="/import" title="Import">
                A character card, a chat or an earlier export
              </Entry>
            )}
            {name && (
              <Entry to="/chatbot/clear" title="Clear the chat">
                Erase the conversation, and keep him
              </Entry>
            )}
            <Entry to="/divorce" title="Divorce">
              Erase everything, and your account if you wish
            </Entry>
          </Group>
          <PostForm action="/logout" className="stack">
            <Button look="secondary">Log Out</Button>
          </PostForm>
        </div>
      </div>
    </Page>
  );
}
