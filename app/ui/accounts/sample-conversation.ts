// Part of a transcript of `npm run bench -- fortnight`, word for word. Replace it only with another.
export const SAMPLE: { sender: "user" | "husband"; text: string }[] = [];
