// The stage's one canvas, which outlasts every scene, since browsers allow few WebGL contexts.

import { send } from "./outbox";
import { Painter } from "./painter/painter";
import { look } from "./platform";
import type { Asset, Pane } from "./records";

/** In points: a lower picture is too crowded for large type, and a taller one is a projector's. */
const LEAST_HEIGHT = 330;
const USUAL_HEIGHT = 640;
/** A phone's third pixel to the point would double the work, and cannot be seen. */
const MOST_PIXELS = 2;

export const canvas = document.createElement("canvas");
canvas.setAttribute("role", "img");

let painter: Painter | null = null;
let size: [number, number] = [innerWidth, innerHeight / 2];
/** CSS pixels to the point. */
let scale = 1;

export function stageSize(): [number, number] {
  return size;
}

export function toPoints(event: { clientX: number; clientY: number }): [number, number] {
  const { left, top } = canvas.getBoundingClientRect();
  return [(event.clientX - left) / scale, (event.clientY - top) / scale];
}

export function showPanes(panes: Pane[], assets: Asset[]): void {
  if (!painter && !panes.length) return;
  painter ??= new Painter(canvas);
  painter.take(panes, assets);
  paint();
}

function paint(): void {
  if (!canvas.isConnected) return;
  painter?.paint(look.value.theme, size, scale * Math.min(devicePixelRatio, MOST_PIXELS));
}

export function measure(): void {
  const { width, height } = canvas.getBoundingClientRect();
  if (!width || !height) return;
  const room = Math.min(height, width) / LEAST_HEIGHT;
  const large = look.value.large_type ? Math.min(Math.max(room, 1.15), 1.5) : 1;
  scale = Math.max(large, Math.min(height, width / 1.6) / USUAL_HEIGHT);
  const measured: [number, number] = [width / scale, height / scale];
  if (String(measured) !== String(size)) send({ kind: "Resize", size: measured });
  size = measured;
  paint();
}

new ResizeObserver(measure).observe(canvas);
look.watch(measure);
