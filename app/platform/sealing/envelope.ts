// A sealed value is the mark, a byte for its type, a nonce, and AES-256-GCM's ciphertext and tag.
import { createCipheriv, createDecipheriv, type KeyObject, randomBytes } from "node:crypto";

export type Plain = string | number | bigint | Uint8Array;

/** No text, picture, sound or index entry starts like this. */
export const MARK = Buffer.from("ff4453ff", "hex");

const [TEXT, BYTES, NUMBER] = [1, 2, 3];
const NONCE_AT = MARK.length + 1;
const BODY_AT = NONCE_AT + 12;
const TAG_BYTES = 16;
const CIPHER = "aes-256-gcm";

export function isSealed(stored: unknown): stored is Buffer {
  return (
    Buffer.isBuffer(stored) && stored.length >= MARK.length && stored.readInt32BE() === MARK.readInt32BE()
  );
}

/** `place` says where the value is kept. It opens nowhere else. */
export function seal(key: KeyObject, place: string, value: Plain): Buffer {
  const type = typeof value === "string" ? TEXT : value instanceof Uint8Array ? BYTES : NUMBER;
  const nonce = randomBytes(BODY_AT - NONCE_AT);
  const cipher = createCipheriv(CIPHER, key, nonce).setAAD(Buffer.from(`${type} ${place}`));
  const body = cipher.update(value instanceof Uint8Array ? value : Buffer.from(String(value)));
  return Buffer.concat([MARK, Buffer.of(type), nonce, body, cipher.final(), cipher.getAuthTag()]);
}

/** Undefined if it was changed, or sealed for another place or with another key. */
export function open(key: KeyObject, place: string, sealed: Buffer): string | number | Buffer | undefined {
  const tagAt = sealed.length - TAG_BYTES;
  if (!isSealed(sealed) || tagAt < BODY_AT) return undefined;
  const type = sealed[MARK.length];
  const decipher = createDecipheriv(CIPHER, key, sealed.subarray(NONCE_AT, BODY_AT));
  decipher.setAAD(Buffer.from(`${type} ${place}`)).setAuthTag(sealed.subarray(tagAt));
  const body = decipher.update(sealed.subarray(BODY_AT, tagAt));
  try {
    decipher.final();
  } catch {
    return undefined;
  }
  if (type === BYTES) return body;
  return type === TEXT ? body.toString() : Number(body.toString());
}
