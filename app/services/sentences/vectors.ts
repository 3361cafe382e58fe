export function dot(left: Float32Array, right: Float32Array): number {
  return left.reduce((sum, part, at) => sum + part * (right[at] ?? 0), 0);
}
