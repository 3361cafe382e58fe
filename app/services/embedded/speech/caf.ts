// Apple's container, in which iPhones keep voice messages as Opus. The decoding library reads only its PCM.
import { createOpusDecoder } from "@audio/decode-opus/core";

const FILE_HEADER = 8;
const CHUNK_HEADER = 12;
const PACKET_TABLE_HEADER = 24;
const EDIT_COUNT = 4;
const PACKETS_AT_ONCE = 50;

function chunksIn(file: Buffer): Map<string, Buffer> {
  const chunks = new Map<string, Buffer>();
  for (let at = FILE_HEADER; at + CHUNK_HEADER <= file.length; ) {
    const size = Number(file.readBigInt64BE(at + 4));
    const start = at + CHUNK_HEADER;
    // A recorder that cannot seek back leaves the last chunk's size at -1.
    const end = size < 0 ? file.length : start + size;
    chunks.set(file.toString("latin1", at, at + 4), file.subarray(start, end));
    at = end;
  }
  return chunks;
}

function* numbersIn(table: Buffer): Generator<number, undefined> {
  let number = 0;
  for (const byte of table) {
    number = number * 128 + (byte & 127);
    if (byte >= 128) continue;
    yield number;
    number = 0;
  }
}

export async function* decodeOpusCaf(bytes: Uint8Array) {
  const chunks = chunksIn(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const [description, table, data] = ["desc", "pakt", "data"].map((name) => chunks.get(name));
  if (description?.toString("latin1", 8, 12) !== "opus" || !data) throw new Error("not Opus");
  const [fixedSize, fixedFrames] = [description.readUInt32BE(16), description.readUInt32BE(20)];
  const numbers = numbersIn(table?.subarray(PACKET_TABLE_HEADER) ?? Buffer.alloc(0));
  let at = EDIT_COUNT;

  const nextPackets = () => {
    const packets: Uint8Array[] = [];
    while (packets.length < PACKETS_AT_ONCE) {
      const size = fixedSize || numbers.next().value;
      if (!fixedFrames) numbers.next();
      if (!size || at + size > data.length) break;
      packets.push(data.subarray(at, at + size));
      at += size;
    }
    return packets;
  };

  const decoder = await createOpusDecoder();
  try {
    decoder.configure({ channels: description.readUInt32BE(24) });
    for (let packets = nextPackets(); packets.length > 0; packets = nextPackets())
      yield decoder.decodeFrames(packets);
  } finally {
    decoder.free();
  }
}
