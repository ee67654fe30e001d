// What passes between the page and its worker. Each order gets one reply, in turn.

export type Order =
  | { interpreter: ArrayBuffer; packs: ArrayBuffer[] }
  | { pack: ArrayBuffer }
  | { message: Uint8Array };

export type Reply = { answer: Uint8Array } | { error: string };
