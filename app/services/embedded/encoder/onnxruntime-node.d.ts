// This release ships without its types, which are those of the package that it re-exports.
declare module "onnxruntime-node" {
  import * as onnx from "onnxruntime-common";
  export default onnx;
}
