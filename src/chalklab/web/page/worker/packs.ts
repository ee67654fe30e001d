// Puts packs of Python's files into Pyodide's file system. `web/site/packs.py` makes them.

import { info } from "pyodide/pyodide-lock.json";

export interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
}

/** Where the packs are unpacked. */
export const PYTHONPATH = "/python";

/** A pack is the length of its index, the index as JSON, and then each file's bytes in turn. */
export function unpack(pack: Uint8Array, files: FileSystem): void {
  let start = 4 + new DataView(pack.buffer, pack.byteOffset).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(pack.subarray(4, start))) as [string, number][];
  const folders = new Set(index.map(([path]) => path.replace(/[^/]*$/, "")));
  for (const folder of folders) files.mkdirTree(`${PYTHONPATH}/${folder}`);
  for (const [path, size] of index) {
    files.writeFile(`${PYTHONPATH}/${path}`, pack.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

/** Pyodide wants a zip file of the standard library, and ours is in a pack. */
export const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Array(18).fill(0)]);

/** We install no packages, so Pyodide needs no list of them. */
export const NO_PACKAGES = JSON.stringify({ info, packages: {} });
