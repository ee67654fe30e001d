// Records as bytes, to and from the worker. `presenter/wire.py` describes the format.

const ARRAYS = {
  f4: Float32Array,
  f8: Float64Array,
  i1: Int8Array,
  i2: Int16Array,
  i4: Int32Array,
  u1: Uint8Array,
  u2: Uint16Array,
  u4: Uint32Array,
  b1: Uint8Array,
};

export type Numbers = InstanceType<(typeof ARRAYS)[keyof typeof ARRAYS]>;

/** Its numbers are in NumPy's usual order: the last index changes fastest. */
export interface NdArray {
  kind: "array";
  shape: number[];
  data: Numbers;
}

interface Stored {
  start: number;
  size: number;
  type: string;
  shape: number[];
  text: string;
}

const UNWRITABLE: Record<string, number> = { inf: Infinity, "-inf": -Infinity, nan: NaN };

function numbers(buffer: ArrayBuffer, start: number, { type, size }: Stored): Numbers {
  if (type.endsWith("i8") || type.endsWith("u8")) {
    return Float64Array.from(new BigInt64Array(buffer, start, size / 8), Number);
  }
  const kind = ARRAYS[type.slice(1) as keyof typeof ARRAYS];
  return new kind(buffer, start, size / kind.BYTES_PER_ELEMENT);
}

export function fromBytes<T>(given: Uint8Array): T {
  const bytes = given.byteOffset % 8 ? given.slice() : given;
  const buffer = bytes.buffer as ArrayBuffer;
  const end = 4 + new DataView(buffer, bytes.byteOffset).getUint32(0, true);

  function built(item: unknown): unknown {
    if (item === null || typeof item !== "object") return item;
    const record = item as Record<string, unknown>;
    const stored = item as Stored;
    switch (record.kind) {
      case "float":
        return UNWRITABLE[stored.text];
      case "bytes":
        return bytes.subarray(end + stored.start, end + stored.start + stored.size);
      case "array": {
        const data = numbers(buffer, bytes.byteOffset + end + stored.start, stored);
        return { kind: "array", shape: stored.shape, data };
      }
    }
    for (const name in record) record[name] = built(record[name]);
    return record;
  }

  return built(JSON.parse(new TextDecoder().decode(bytes.subarray(4, end)))) as T;
}

export function toBytes(value: unknown): Uint8Array {
  const contents: Array<[number, Uint8Array]> = [];
  let size = 0;
  const json = JSON.stringify(value, (_, item) => {
    if (!(item instanceof Uint8Array)) return item;
    const start = padded(size);
    contents.push([start, item]);
    size = start + item.length;
    return { kind: "bytes", start, size: item.length };
  });
  const text = new TextEncoder().encode(json);
  const end = padded(4 + text.length);
  const bytes = new Uint8Array(end + size).fill(" ".charCodeAt(0), 0, end);
  new DataView(bytes.buffer).setUint32(0, end - 4, true);
  bytes.set(text, 4);
  for (const [start, item] of contents) bytes.set(item, end + start);
  return bytes;
}

function padded(size: number): number {
  return Math.ceil(size / 8) * 8;
}
