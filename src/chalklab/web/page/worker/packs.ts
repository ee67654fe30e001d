// Puts packs of Python's files into Pyodide's file system. `web/site/packs.py` makes them.

import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { info } from "pyodide/pyodide-lock.json";

export interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
}

/** Where the packs are unpacked. */
export const PYTHONPATH = "/python";

type Index = [path: string, size: number][];
export type Bytes = PyProxy & { getBuffer(type: "u8"): { data: Uint8Array; release(): void } };

/** The files of a pack that are compressed with Zstandard, which Python has to open. */
export interface Squeezed {
  index: Index;
  bytes: Uint8Array;
}

/** A pack is the length of its index, the index as JSON, each plain file, and then the rest. */
export function unpack(pack: Uint8Array, files: FileSystem): Squeezed {
  const start = 4 + new DataView(pack.buffer, pack.byteOffset).getUint32(0, true);
  const [plain, index] = JSON.parse(new TextDecoder().decode(pack.subarray(4, start))) as Index[];
  return { index, bytes: write(plain, pack.subarray(start), files) };
}

export function unsqueeze(all: Squeezed[], pyodide: PyodideAPI): void {
  for (const { index, bytes } of all.filter((each) => each.index.length)) {
    const open = pyodide.runPython(
      "lambda data: __import__('_zstd').ZstdDecompressor().decompress(data.to_bytes())",
    );
    write(index, copied(open(bytes)), pyodide.FS as unknown as FileSystem);
    open.destroy();
  }
  // Python may remember what the folder held while it was starting.
  pyodide.runPython("__import__('sys').path_importer_cache.clear()");
}

/** Takes bytes out of Python's memory, and frees them there. */
export function copied(bytes: Bytes): Uint8Array {
  const view = bytes.getBuffer("u8");
  const copy = view.data.slice();
  view.release();
  bytes.destroy();
  return copy;
}

/** Returns the bytes that are left over. */
function write(index: Index, bytes: Uint8Array, files: FileSystem): Uint8Array {
  const folders = new Set(index.map(([path]) => path.replace(/[^/]*$/, "")));
  for (const folder of folders) files.mkdirTree(`${PYTHONPATH}/${folder}`);
  let start = 0;
  for (const [path, size] of index) {
    files.writeFile(`${PYTHONPATH}/${path}`, bytes.subarray(start, start + size), { canOwn: true });
    start += size;
  }
  return bytes.subarray(start);
}

/** Pyodide wants a zip file of the standard library, and ours is in a pack. */
export const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Array(18).fill(0)]);

/** We install no packages, so Pyodide needs no list of them. */
export const NO_PACKAGES = JSON.stringify({ info, packages: {} });
