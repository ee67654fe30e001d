// Python in a worker: downloading it, starting it and calling it.

import { assetSize, download } from "./assets";
import { keepForOffline } from "./offline";
import type { Order, Reply } from "./worker/messages";

export interface Python {
  /**
   * The answer of `chalklab.web.worker.bridge.answer`. A message that fills its buffer is given
   * away, and reads as empty afterwards. Once a call has failed, all later ones fail too.
   */
  call(message: Uint8Array): Promise<Uint8Array>;
  /** Adds a pack that few visits need. If it cannot be fetched, Python finds none of it. */
  addPack(name: string): Promise<void>;
  stop(): void;
}

/** Each is gzipped, so that no host has to compress it. */
const PARTS = ["python/worker", "python/interpreter", "python/libraries", "python/chalklab"];
/** How much of the progress is downloading. The rest is starting. */
const DOWNLOADING = 0.9;

/** Kept, so that Python can start again when the network or this version of the site is gone. */
const downloads = new Map<string, Promise<Blob>>();
const received = new Map<string, number>();

export async function startPython(onProgress: (fraction: number) => void): Promise<Python> {
  const total = PARTS.reduce((sum, name) => sum + assetSize(name), 0);
  let waiting = true;
  const report = () => {
    const bytes = [...received.values()].reduce((sum, count) => sum + count, 0);
    if (waiting) onProgress(DOWNLOADING * Math.min(1, bytes / total));
  };
  report();
  const [script, interpreter, ...packs] = await Promise.all(
    PARTS.map(async (name) => gunzip(await downloadOnce(name, report))),
  ).finally(() => {
    waiting = false;
  });
  onProgress(DOWNLOADING);
  keepForOffline();
  const python = new PythonWorker(script);
  await python.send({ interpreter, packs }, [interpreter, ...packs]);
  onProgress(1);
  return python;
}

function downloadOnce(name: string, report: () => void): Promise<Blob> {
  let coming = downloads.get(name);
  if (!coming) {
    received.set(name, 0);
    coming = download(name, (count) => {
      received.set(name, (received.get(name) ?? 0) + count);
      report();
    });
    coming.catch(() => downloads.delete(name));
    downloads.set(name, coming);
  }
  return coming;
}

function gunzip(blob: Blob): Promise<ArrayBuffer> {
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

class PythonWorker implements Python {
  private readonly address: string;
  private readonly worker: Worker;
  private readonly callers: { resolve(answer: Uint8Array): void; reject(error: Error): void }[] =
    [];
  private failure?: Error;

  constructor(script: ArrayBuffer) {
    // A worker made from a blob is held to the page's security policy. One from a file is not.
    this.address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.worker = new Worker(this.address, { name: "python" });
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("error" in data) this.fail(new Error(data.error));
      else this.callers.shift()?.resolve(data.answer);
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.fail(new Error(event.message || event.type));
    };
    this.worker.onmessageerror = (event) => this.fail(new Error(event.type));
  }

  call(message: Uint8Array): Promise<Uint8Array> {
    const whole = message.byteLength === message.buffer.byteLength ? message : message.slice();
    return this.send({ message: whole }, [whole.buffer as ArrayBuffer]);
  }

  async addPack(name: string): Promise<void> {
    const coming = downloadOnce(`python/${name}`, () => {}).then(gunzip);
    const pack = await coming.catch(() => undefined);
    if (pack) await this.send({ pack }, [pack]);
  }

  stop(): void {
    this.fail(new DOMException("", "AbortError"));
  }

  send(order: Order, given: ArrayBuffer[]): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.worker.postMessage(order, given);
      this.callers.push({ resolve, reject });
    });
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.worker.terminate();
    URL.revokeObjectURL(this.address);
    for (const caller of this.callers.splice(0)) caller.reject(this.failure);
  }
}
