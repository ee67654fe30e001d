// What the user has done since the presenter was last told.

import { find } from "./mirror";
import type { Intent } from "./records";
import { Watched } from "./watched";

let waiting: Intent[] = [];

/** It is set whenever there is something new to send. */
export const sent = new Watched<Intent | null>(null);

export function send(intent: Intent): void {
  const last = waiting[waiting.length - 1];
  if (last && supersedes(intent, last)) waiting.pop();
  waiting.push(intent);
  sent.set(intent);
}

/** A slow frame must not be followed by every place that the hand passed through meanwhile. */
function supersedes(next: Intent, last: Intent): boolean {
  if (next.kind === "Pointer" && last.kind === "Pointer") {
    const stage = find("stage");
    if (stage?.kind === "Stage" && stage.inking && next.down?.includes("left")) return false;
    const same = String(next.down) === String(last.down) && next.finger === last.finger;
    if (!same || next.pressed?.length || last.pressed?.length || !moving.has(last)) {
      if (same) moving.add(next);
      return false;
    }
    moving.add(next);
    next.wheel = (next.wheel ?? 0) + (last.wheel ?? 0);
    return true;
  }
  if (next.kind === "PlotPointer" && last.kind === "PlotPointer") {
    if (next.down !== last.down || !next.at) return false;
    moving.add(next);
    if (moving.has(last)) next.wheel = (next.wheel ?? 0) + (last.wheel ?? 0);
    return moving.has(last);
  }
  if (next.kind === "Slide" && last.kind === "Slide") {
    return next.id === last.id && next.to != null && last.to != null && next.held === last.held;
  }
  return next.kind === "Resize" && last.kind === "Resize";
}

/** Pointers that only move. One that lets go of a button has to arrive where it did so. */
const moving = new WeakSet<Intent>();

export function has(kind?: Intent["kind"]): boolean {
  return waiting.some((intent) => !kind || intent.kind === kind);
}

export function takeAll(): Intent[] {
  const taken = waiting;
  waiting = [];
  return taken;
}

export const press = (id: string) => send({ kind: "Press", id });
export const dismiss = (id: string) => send({ kind: "Dismiss", id });
export const set = (id: string, value: string | boolean | number) =>
  send({ kind: "Set", id, value });
