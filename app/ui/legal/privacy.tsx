import { Heading, Page } from "../page";
import type { Operator } from "./terms-text";

interface PrivacyProps extends Operator {
  local: boolean;
  processors: { who: string; what: string }[];
  sealing: string[];
  backups: string;
}

export function Privacy({ operatorName, legalEmail, local, processors, sealing, backups }: PrivacyProps) {
  return (
    <Page width="medium">
      <Heading title="Privacy">What you tell him is yours. Here is exactly what happens to it.</Heading>
      <div className="card prose">
        <h2>What is stored</h2>
        <ul>
          <li>
            Your account: name, email, a hash of your password, your settings, and your date of birth if you
            give it.
          </li>
          <li>Your signed-in devices, and the last ten network addresses that you used, for 30 days.</li>
          <li>Your companion, or a draft of him for 24 hours.</li>
          <li>
            Your conversation, with its photos, recordings and pictures. Photos lose their location and other
            metadata.
          </li>
          <li>What he remembers: facts from your own words, and a search index of the conversation.</li>
          <li>Your ratings and reports. We read a reply only if you choose to share it.</li>
          <li>
            What is in a file that you import: a day as a preview, or a week if he is yet to be created.
          </li>
          <li>A hash of your PIN, and your browser’s address for notifications, if you turn those on.</li>
          <li>Your phone number and the state of each text, if you turn on SMS.</li>
          <li>
            Payments, your billing country and state, what you agreed to, and how much of your plan you have
            used.
          </li>
        </ul>
        <p>
          Our pages have no trackers and load nothing from other sites. Cookies only keep you signed in,
          protect forms, carry your acceptance of the terms and hold your billing address for two hours. Your
          browser keeps a message that you have not sent until you log out or divorce, and one cookie says
          which chat it is for. Our logs hold no chat text, email address or phone number.
        </p>

        <h2>How it is protected</h2>
        {sealing.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}

        <h2>Who processes it</h2>
        <p>
          Responsible for your data is {operatorName}. Anything not listed here happens on our own server, and
          your legal name is never sent to a model.
          {local && " This copy runs on one machine, where a provider without a key is only a stand-in."}
        </p>
        <ul>
          {processors.map(({ who, what }) => (
            <li key={who}>
              <strong>{who}.</strong> {what}
            </li>
          ))}
        </ul>
        <p>
          These companies keep what they receive under their own policies, and a divorce here does not erase
          that.
        </p>

        <h2>Taking it with you</h2>
        <p>
          <a href="/export">Export</a> gives you one ZIP with all your data, a readable transcript and your
          media. It works with or without a plan.
        </p>

        <h2>What remains after deletion</h2>
        <p>
          A <a href="/divorce">divorce</a> erases him, your conversation, his memories, all media, drafts, SMS
          records and sessions within five seconds. Your login and paid days stay, unless you delete your
          account too. In either case we keep these, none of which holds any chat:
        </p>
        <ul>
          <li>Payments, consents and counts of what was used, which the law and our accounts require.</li>
          <li>A cancellation, until the payment provider confirms it.</li>
          <li>A record of anything that support did to your account.</li>
          <li>The reason that you gave for a divorce or for cancelling, tied to nobody.</li>
          <li>Daily totals, such as how many people signed up or sent a message, tied to nobody.</li>
          <li>
            A keyed hash of your email if you used the free preview or were locked as under 18, and of your
            number if you texted STOP. This is why a new account gets no second preview.
          </li>
        </ul>
        <p>{backups}</p>
        <p>For anything else about your data, write to {legalEmail}.</p>
      </div>
    </Page>
  );
}
