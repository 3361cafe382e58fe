import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { field } from "./gguf-format";

const configFile = z.object({
  model_type: z.enum(["llama", "smollm3"]),
  max_position_embeddings: z.int(),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.int(),
  eos_token_id: z.int(),
});

const tokenizerFile = z.object({
  added_tokens: z.array(z.object({ id: z.int(), content: z.string() })),
  model: z.object({
    vocab: z.record(z.string(), z.int()),
    merges: z.array(z.union([z.string(), z.array(z.string())])),
  }),
});

/** SmolLM3 has none here, and gets its template from template.ts. */
const templateFile = z.object({ chat_template: z.string().optional() });

/** llama.cpp's names for the ways in which they split text before merging. */
const WORD_SPLITTING = { llama: "smollm", smollm3: "smaug-bpe" };

const TOKEN_TYPE = { normal: 1, control: 3 };

const RENAMES = Object.entries({
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  "model.layers": "blk",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
});

/** How a SmolLM2 or SmolLM3 model, as its publisher stores it, maps onto llama.cpp's architectures. */
export async function describeSmolLm(folder: string) {
  const json = async (name: string): Promise<unknown> =>
    JSON.parse(await readFile(join(folder, name), "utf8"));
  const config = configFile.parse(await json("config.json"));
  const { added_tokens, model } = tokenizerFile.parse(await json("tokenizer.json"));
  const { chat_template } = templateFile.parse(await json("tokenizer_config.json"));

  const tokens: string[] = [];
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  for (const { id, content } of added_tokens) tokens[id] = content;
  // Even <think>, so that nothing a user types can become one.
  const control = new Set(added_tokens.map(({ id }) => id));
  const tokenTypes = tokens.map((_, id) => (control.has(id) ? TOKEN_TYPE.control : TOKEN_TYPE.normal));
  const architecture = config.model_type;
  const headSize = config.hidden_size / config.num_attention_heads;

  return {
    metadata: {
      "general.architecture": field.text(architecture),
      [`${architecture}.context_length`]: field.integer(config.max_position_embeddings),
      [`${architecture}.embedding_length`]: field.integer(config.hidden_size),
      [`${architecture}.feed_forward_length`]: field.integer(config.intermediate_size),
      [`${architecture}.block_count`]: field.integer(config.num_hidden_layers),
      [`${architecture}.attention.head_count`]: field.integer(config.num_attention_heads),
      [`${architecture}.attention.head_count_kv`]: field.integer(config.num_key_value_heads),
      [`${architecture}.attention.layer_norm_rms_epsilon`]: field.float(config.rms_norm_eps),
      [`${architecture}.rope.freq_base`]: field.float(config.rope_theta),
      "tokenizer.ggml.model": field.text("gpt2"),
      "tokenizer.ggml.pre": field.text(WORD_SPLITTING[architecture]),
      "tokenizer.ggml.tokens": field.texts(tokens),
      "tokenizer.ggml.token_type": field.integers(tokenTypes),
      "tokenizer.ggml.merges": field.texts(model.merges.map((merge) => [merge].flat().join(" "))),
      "tokenizer.ggml.bos_token_id": field.integer(config.bos_token_id),
      "tokenizer.ggml.eos_token_id": field.integer(config.eos_token_id),
      "tokenizer.ggml.add_bos_token": field.flag(false),
      ...(chat_template && { "tokenizer.chat_template": field.text(chat_template) }),
    },
    rename: (name: string) => RENAMES.reduce((renamed, [from, to]) => renamed.replace(from, to), name),
    /** The publisher stores each head's rotary halves one after the other; llama.cpp interleaves them. */
    sourceRow(name: string, row: number): number {
      if (!/attn_[qk]\./.test(name)) return row;
      const inHead = row % headSize;
      return row - inHead + (inHead % 2) * (headSize / 2) + Math.floor(inHead / 2);
    },
  };
}
