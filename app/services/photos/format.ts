const SIGNATURES = [
  ["jpeg", /^\xff\xd8\xff/],
  ["png", /^\x89PNG\r\n/],
  ["gif", /^GIF8[79]a/],
  ["webp", /^RIFF.{4}WEBP/s],
  // AVIF shares the container and can share its first brand, but has another codec.
  ["avif", /^.{4}ftyp.*avif/s],
  ["heic", /^.{4}ftyp(?:heic|heix|hevc|hevx|mif1|msf1)/s],
] as const;

/** A file's name and stated type are often wrong, so only its first bytes count. */
export function formatOf(bytes: Uint8Array) {
  const start = Buffer.from(bytes.subarray(0, 32)).toString("latin1");
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}
