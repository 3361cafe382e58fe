/** What a tag of a chat template does to the text around it. */
export type TagRole =
  | "openThought"
  | "closeThought"
  /** A role's name follows. */
  | "turn"
  /** The name of a channel follows, of which only "final" is the answer. */
  | "channel"
  /** It stands around the answer, and says nothing. */
  | "wrapper"
  | "end";

const THOUGHT =
  "(?:\\w+:)?(?:think|thinking|thoughts?|reason|reasoning|reflection|analysis|scratch_?pad|(?:inner|internal)[_ ](?:monologue|thoughts?))";
const ANSWER = "(?:answer|final|final_answer|response|reply|output|solution|box|text)";

const oneOf = (...spellings: string[]) => new RegExp(`^(?:${spellings.join("|")})$`, "i");

const ROLES: [TagRole, RegExp][] = [
  [
    "openThought",
    oneOf(
      `<\\|?${THOUGHT}(?: [^>]*)?\\|?>`,
      `<\\|(?:begin_of|start|start_of)_${THOUGHT}\\|>`,
      "\\[(?:think|thought|reasoning)\\]|◁think▷|<\\|channel>|<\\|inner_prefix\\|>",
    ),
  ],
  [
    "closeThought",
    oneOf(
      `<\\|?/${THOUGHT} ?\\|?>`,
      `<\\|end(?:_of)?_${THOUGHT}\\|>`,
      `\\[/${THOUGHT}\\]|◁/think▷|<channel\\|>|<\\|inner_suffix\\|>`,
      // Harmony's channels, from a server that drops special tokens.
      "assistantfinal",
    ),
  ],
  [
    "turn",
    oneOf("<\\|(?:im_start|start|start_header_id|start_of_role|header_start)\\|>|<start_of_turn>|<\\|turn>"),
  ],
  ["channel", oneOf("<\\|channel\\|>")],
  [
    "wrapper",
    oneOf(
      `</?${ANSWER}>|<\\|(?:begin_of|start)_${ANSWER}\\|>|<\\|end_of_box\\|>|<s>|<bos>`,
      "<[|｜](?:assistant|message|im_sep|end_header_id|end_of_role|header_end|startoftext|begin▁of▁sentence)[|｜]>",
    ),
  ],
  [
    "end",
    oneOf(
      "<[|｜].*>|<.*[|｜]>|\\[\\|.*\\|\\]",
      "</s>|</?(?:\\w+:)?(?:eos|eot|eod|eoa|eom|pad|sep|end|user|human|assistant|im_end|endoftext)>",
      "</?(?:end_of_\\w+|start_of_turn|extra_id_\\d+|special_\\d+|unused\\d+|tool_call)>|<</?SYS>>",
      "\\[/?(?:INST|SYSTEM_PROMPT|TOOL_CALLS|EOS|end of text)\\]",
    ),
  ],
];

/** Whatever has the shape of a tag. Most such text, like "[laughs]", has no role. */
export const TAG =
  /<<\/?SYS>>|<[^<>\s\d][^<>\n]{0,40}>(?<!<<\/?SYS>)|\[[^[\]<\n]{1,20}\]|◁\/?think▷|assistantfinal/g;

const UNFINISHED_TAG =
  /<<\/?(?:S|SY|SYS|SYS>)?$|<(?:[^<>\s\d][^<>\n]{0,40})?$|\[[^[\]<\n]{0,20}$|◁[/a-z]{0,6}$/;

export const roleOf = (tag: string) => ROLES.find(([, spelling]) => spelling.test(tag))?.[0];

/** Where the end of a text may be the start of a tag. */
export function unfinishedTagAt(text: string): number {
  const at = text.search(UNFINISHED_TAG);
  if (at !== -1) return at;
  const letters = /a[a-z]{0,12}$/.exec(text)?.[0] ?? "";
  const starts = [...letters].findIndex((_, from) => "assistantfinal".startsWith(letters.slice(from)));
  return starts === -1 ? text.length : text.length - letters.length + starts;
}
