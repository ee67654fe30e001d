// Plays the presenter's samples. No device is opened until the user turns sound on.

import { send, sent } from "./outbox";
import type { Samples } from "./records";

/** In seconds: the wait before a first piece, in case the next is late; and the most that waits. */
const LEAD = 0.08;
const MOST_WAITING = 0.45;
/** So many seconds of sound may come before a device that has not started is given up. */
const PATIENCE = 3;

/** The presenter's, so that pieces meet exactly. */
const RATE = 44100;

let context: AudioContext | null = null;
/** The sample at which the next piece starts. */
let next = 0;
let unheard = 0;

export function play({ samples: { data }, rate, overlap }: Samples): void {
  if (!context) {
    send({ kind: "Unheard" });
    return;
  }
  if (context.state !== "running") {
    wake();
    unheard += (data.length - overlap) / rate;
    if (unheard > PATIENCE) {
      unheard = 0;
      send({ kind: "Unheard" });
    }
    return;
  }
  unheard = 0;
  const now = context.currentTime * rate;
  if (next < now + overlap) next = Math.ceil(now + LEAD * rate);
  if (next > now + MOST_WAITING * rate) return;
  const source = context.createBufferSource();
  const buffer = context.createBuffer(1, data.length, rate);
  buffer.getChannelData(0).set(data);
  source.buffer = buffer;
  source.connect(context.destination);
  source.start(next / rate);
  next += data.length - overlap;
}

function wake(): void {
  if (context && context.state !== "running") context.resume().catch(() => {});
}

// Safari starts a device only during the click itself.
sent.watch(() => {
  const intent = sent.value;
  if (intent?.kind !== "Set" || intent.id !== "sound" || !intent.value) return;
  try {
    context ??= new AudioContext({ sampleRate: RATE });
    wake();
  } catch {
    // `play` will report it.
  }
});
