import { join } from "node:path";
import onnx from "onnxruntime-node";
import { ENCODER_DIMENSIONS, ENCODER_FILES, ENCODER_MODEL } from "../../sentences/encoder";
import { Tokenizer } from "../encoder/tokenizer";
import { modelFolder } from "../model-files";
import { serveParent } from "../serve-parent";

/** As long as the texts that the model was trained on. */
const MOST_TOKENS = 128;

const [modelsDir = ""] = process.argv.slice(2);
const folder = modelFolder(modelsDir, ENCODER_MODEL);

const tokenizer = await Tokenizer.load(join(folder, ENCODER_FILES.tokenizer));
// One thread, since the chat model needs the cores.
const session = await onnx.InferenceSession.create(join(folder, ENCODER_FILES.weights), {
  logSeverityLevel: 3,
  intraOpNumThreads: 1,
});

const row = (values: number[]) =>
  new onnx.Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);

const methods = {
  /** One text a call: in a quantised batch, a text's vector would depend on its neighbours. */
  async embed(text: string): Promise<Float32Array> {
    const ids = tokenizer.tokenize(text, MOST_TOKENS);
    const output = await session.run({ input_ids: row(ids), attention_mask: row(ids.map(() => 1)) });
    const states = output.last_hidden_state?.data as Float32Array;
    const sum = new Float32Array(ENCODER_DIMENSIONS).map((_, part) => {
      let total = 0;
      for (let at = part; at < states.length; at += ENCODER_DIMENSIONS) total += states[at] as number;
      return total;
    });
    const length = Math.hypot(...sum);
    return sum.map((part) => part / length);
  },
};

export type EncoderMethods = typeof methods;
serveParent(methods);
