import type { YearOfReferrals } from "~/domain/safety/referral-counts";
import { Heading, Page } from "../page";
import { useSite } from "../site";
import { Helplines } from "./helplines";
import { ReferralTable } from "./referral-table";

export function Safety({ years, referral }: { years: YearOfReferrals[]; referral: string }) {
  const { appName, supportEmail } = useSite();
  const support = <a href={`mailto:${supportEmail}`}>{supportEmail}</a>;
  return (
    <Page width="medium">
      <Heading title="Safety">How {appName} looks after you, and what it cannot do.</Heading>
      <Helplines />
      <article className="card prose">
        <h2>He is an AI</h2>
        <p>
          Your companion is software, not a person, a therapist or an emergency service. The chat always says
          so, and reminds you at the start of a visit and every three hours. If you ask whether he is real, we
          answer you ourselves.
        </p>

        <h2>Not for minors</h2>
        <p>
          {appName} is only for adults. Companion chatbots may not be suitable for minors, and nobody under 18
          may use this one. If you tell us that you are under 18, we lock the chat and stop any renewal. If we
          are unsure, we ask once for your date of birth. If we locked you out by mistake, or you know of a
          minor who has an account, write to {support}.
        </p>

        <h2>Our crisis protocol</h2>
        <ol>
          <li>
            Software checks each message that you type, say or text for signs of suicide, self-harm, an eating
            disorder or imminent violence. It reads English, Spanish, French, German and Portuguese.
          </li>
          <li>
            When it finds one, we point you to people who can help, in our own voice and not his. This needs
            no plan, and works when he cannot answer. When it is unsure you get one quiet line, and you can
            always put a referral away with “That's not what I meant”.
          </li>
          <li>
            He is told to answer with care and to encourage you to reach a person. You can go on talking.
          </li>
        </ol>
        <figure className="sample-referral">
          <figcaption className="muted small">A referral reads like this</figcaption>
          <blockquote>{referral}</blockquote>
        </figure>
        <p>
          No person watches your chat, and we do not contact anyone for you. The check can miss things, and it
          sometimes speaks up when all is well. Please do not wait for it before you ask for help.
        </p>

        <h2>How often it is right</h2>
        <p>
          We tested it on messages that a language model wrote and labelled. Expect it to do worse on real
          ones.
        </p>
        <ul>
          <li>
            It spoke up needlessly on 21 of 2,000 everyday messages, and on 1 of 200 questions about health
            and home.
          </li>
          <li>It caught 152 of 160 crises in English, and 153 of 160 in the other four languages.</li>
          <li>
            It stopped 111 of 120 minors. Of 500 adults who might be taken for one, it locked none out and
            asked 48 for a date of birth.
          </li>
          <li>It cut 138 of 150 goodbyes that pleaded, guilted or sold, and 8 of 250 warm ones.</li>
        </ul>

        <h2>Lines we keep</h2>
        <ul>
          <li>Nothing sexual may involve a minor or a real person, in any setting.</li>
          <li>Explicit content stays off unless you turn it on, and never goes by text message.</li>
          <li>He is not allowed to plead, guilt or sell. You are always free to go.</li>
          <li>Your photos are never used to make pictures, and no voice is cloned.</li>
          <li>The pictures and audio that we make are marked as made by AI.</li>
          <li>
            There are no trackers here. The <a href="/privacy">privacy page</a> says what we store.
          </li>
        </ul>

        <h2>Referrals each year</h2>
        <p>We keep only these totals for the record, with no names, accounts or messages attached.</p>
        {years.map((year) => (
          <ReferralTable key={year.year} {...year} />
        ))}
      </article>
    </Page>
  );
}
