// The worker. It starts Pyodide, and then hands each message to Python.

import "./surroundings";
import { loadPyodide } from "pyodide";
// @ts-expect-error: Pyodide gives no types for this half of itself.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Order, Reply } from "./messages";
import {
  type Bytes,
  copied,
  EMPTY_ZIP,
  type FileSystem,
  NO_PACKAGES,
  PYTHONPATH,
  type Squeezed,
  unpack,
  unsqueeze,
} from "./packs";
import { LOCAL, localFiles } from "./surroundings";

let fileSystem: FileSystem;
let answer: (message: Uint8Array) => Bytes;

async function start(interpreter: ArrayBuffer, packs: ArrayBuffer[]): Promise<Uint8Array> {
  const module = await WebAssembly.compile(interpreter);
  localFiles.set(`${LOCAL}python_stdlib.zip`, new Response(EMPTY_ZIP));
  let squeezed: Squeezed[] = [];
  const pyodide = await new Promise<Awaited<ReturnType<typeof loadPyodide>>>((resolve, reject) => {
    // Pyodide only logs a failure to instantiate, such as a want of memory, and then waits for ever.
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const made = WebAssembly.instantiate(module, imports);
      made.catch(reject);
      return { module, instance: await made };
    };
    loadPyodide({
      indexURL: LOCAL,
      lockFileContents: NO_PACKAGES,
      createPyodideModule,
      env: { PYTHONPATH },
      fsInit: async (files) => {
        fileSystem = files as unknown as FileSystem;
        squeezed = packs.map((pack) => unpack(new Uint8Array(pack), fileSystem));
      },
    }).then(resolve, reject);
  });
  unsqueeze(squeezed, pyodide);
  answer = pyodide.pyimport("chalklab.web.worker.start").start();
  return new Uint8Array();
}

function add(pack: ArrayBuffer): Uint8Array {
  unpack(new Uint8Array(pack), fileSystem);
  return new Uint8Array();
}

/** Emscripten throws objects that have a message and are not errors. */
function worded(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error);
}

function reply(what: Reply, transfer: ArrayBuffer[] = []): void {
  postMessage(what, { transfer });
}

self.onmessage = async ({ data }: MessageEvent<Order>) => {
  try {
    let bytes: Uint8Array;
    if ("message" in data) bytes = copied(answer(data.message));
    else bytes = "pack" in data ? add(data.pack) : await start(data.interpreter, data.packs);
    reply({ answer: bytes }, [bytes.buffer as ArrayBuffer]);
  } catch (error) {
    reply({ error: worded(error) });
  }
};

self.onunhandledrejection = (event) => reply({ error: worded(event.reason) });
