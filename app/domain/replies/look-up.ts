// Out of character and with one thing to do at a time, a small model finds far more answers, and invents fewer.
import type { ChatModel, ChatPrompt, ChatTurn } from "~/services/chat/chat-model";
import { withoutTemplateMarkup } from "~/services/chat/template-markup";
import { stemSet } from "../memory/words";
import { oneLine } from "../text";

export interface Source {
  /** The user's words, and not his. */
  own: boolean;
  /** "4 May 2026", or nothing for what stands in a profile. */
  day?: string;
  text: string;
  /** The whole of what `text` was cut from. */
  whole?: string;
}

export interface Finding {
  answer: string;
  source: Source;
}

/** A small model says Yes to nearly anything, so only a confident one counts. */
const SURE = 0.85;

const dayOf = ({ day }: Source) => day?.replace(/ \d{4}$/, "");
const exchange = (asked: string, text: string): ChatTurn[] => [
  { role: "user", text: asked },
  { role: "assistant", text },
];

/** The best source goes last, where a small model looks first. */
function finding(sources: Source[], question: string): string {
  const lines = sources.map(
    (source) =>
      `${source.own ? "I" : "You"} wrote${source.day ? ` on ${dayOf(source)}` : ""}: "${oneLine(source.text)}"`,
  );
  return `${lines.reverse().join("\n")}\n\nMy question: ${oneLine(question)}`.trim();
}

function checking(message: string, question: string, answer: string): string {
  return `Message: "${oneLine(message)}"\nQuestion: ${oneLine(question)}\nAnswer: ${answer}`;
}

const VAN = "worse than when I drove the bakery van the summer after college";
const BROTHER = "my brother Sam is coming round with his tools to fix the gate";

const FIND: ChatPrompt = {
  system:
    "The user shows you old text messages and asks one question. Find the message that answers it, and give the answer in a few of that message's words. The message may use other words than the question. Ignore jokes and games. Where two messages disagree, go by the later date.",
  turns: [
    ...exchange(
      finding(
        [
          { own: true, day: "9 May", text: BROTHER },
          { own: true, day: "4 May", text: VAN },
        ],
        "what was my first job",
      ),
      "Driving a bakery van",
    ),
    ...exchange(finding([], "bet you cant remember who does my repairs"), "Your brother Sam"),
    ...exchange(finding([], "when was the gate mended?"), "On 9 May"),
  ],
};

const CHECK: ChatPrompt = {
  system:
    "Check an answer against the text message that it came from. Reply Yes if the message tells us that this is the answer to the question. Reply No if the message is about something else, or the answer is a guess.",
  turns: [
    ...exchange(checking(VAN, "what was my first job", "Driving a bakery van"), "Yes"),
    ...exchange(
      checking(
        "we had lasagne at the canteen today and it was cold",
        "what is my favourite meal?",
        "Lasagne",
      ),
      "No",
    ),
    ...exchange(checking(BROTHER, "what is my uncle called?", "Sam"), "No"),
    ...exchange(
      checking(
        "I came up in lumps like the time I had that penicillin",
        "which drug cant I take",
        "Penicillin",
      ),
      "Yes",
    ),
  ],
};

function wording(nickname: string, question: string, finding: Finding | undefined): string {
  const [about, person] = finding?.source.own === false ? ["yourself", '"I"'] : ["them", '"you"'];
  const known = finding
    ? `What you remember about ${about}: ${finding.answer}\nSay ${person}.`
    : "They have never told you this.";
  return `You call them: ${nickname}\nThey ask: ${oneLine(question)}\n${known}`;
}

const told = (answer: string, own = true) => ({ answer, source: { own, text: "" } });

const WORD: ChatPrompt = {
  system:
    "You are a loving husband, texting your partner. Answer their question in one short, warm message, in the language that they asked in. Give all that you remember, and add nothing. If they have never told you, say so and ask.",
  turns: [
    ...exchange(
      wording("love", "what was my first job", told("I drove a bakery van")),
      "You drove a bakery van, love. I haven't forgotten.",
    ),
    ...exchange(
      wording("sweetheart", "bet you dont know my star sign", undefined),
      "You've got me there, sweetheart. I don't think you've ever told me. What is it?",
    ),
    ...exchange(
      wording("Jo", "where did you grow up again?", told("A farm near the coast", false)),
      "I grew up on a farm near the coast, Jo.",
    ),
    ...exchange(
      wording("amor", "como se llama mi vecina?", undefined),
      "Eso no me lo has contado, amor. ¿Cómo se llama?",
    ),
    ...exchange(
      wording("darling", "remind me who does my repairs", told("My brother Sam")),
      "That's your brother Sam, darling.",
    ),
  ],
};

/** The prompt that turns a finding, or the lack of one, into his reply. Given the history too, he would ignore it. */
export const answering = (nickname: string, question: string, finding: Finding | undefined) =>
  followedBy(WORD, wording(nickname, question, finding));

const followedBy = ({ system, turns }: ChatPrompt, text: string): ChatPrompt => ({
  system,
  turns: [...turns, { role: "user", text }],
});

async function askAside(chat: ChatModel, prompt: ChatPrompt, maxTokens: number, signal: AbortSignal) {
  let written = "";
  for await (const piece of chat.stream({ ...prompt, maxTokens, temperature: 0, signal, aside: true }))
    written += piece;
  return oneLine(withoutTemplateMarkup(written));
}

/** The source that holds the most of the answer's words, if any holds one. */
function sourceOf(answer: string, question: string, sources: Source[]): Source | undefined {
  const asked = stemSet(question);
  const stems = [...stemSet(answer)].filter((stem) => !asked.has(stem));
  const support = sources.map((source) => {
    const held = stemSet(`${dayOf(source) ?? ""} ${source.text}`);
    return stems.filter((stem) => held.has(stem)).length;
  });
  const most = Math.max(...support);
  return most > 0 ? sources[support.indexOf(most)] : undefined;
}

/** Has the model pick an answer out of the sources, and then check it against the one that it came from. */
export async function lookUp(
  chat: ChatModel,
  question: string,
  sources: Source[],
  signal: AbortSignal,
): Promise<Finding | undefined> {
  if (sources.length === 0) return undefined;
  const answer = await askAside(chat, followedBy(FIND, finding(sources, question)), 30, signal);
  const source = sourceOf(answer, question, sources);
  if (!source) return undefined;
  const day = dayOf(source);
  const message = `${day && answer.includes(day) ? `(${day}) ` : ""}${source.whole ?? source.text}`;
  const check = followedBy(CHECK, checking(message, question, answer));
  const chance = chat.chanceOfYes
    ? await chat.chanceOfYes(check, signal)
    : Number(/^\W*yes/i.test(await askAside(chat, check, 3, signal)));
  return chance >= SURE ? { answer, source } : undefined;
}
