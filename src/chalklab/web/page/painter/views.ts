// How the camera and the sun see a 3D pane. Places are relative to the camera's focus, in
// distances to it, so that single precision serves at any scale. Matrices go row by row.

import type { OrbitCamera } from "../records";
import type { NdArray } from "../wire";
import { FAR, HALF_VIEW, NEAR, SUN, type Vector } from "./shared";

export interface Ball {
  centre: Vector;
  radius: number;
}

const AXES = [0, 1, 2];
const LEVEL = Math.hypot(SUN[0], SUN[1]);
/** The sun's own: each the opposite of a camera's in its place. */
const SUN_AXES = axesToward(SUN[0] / LEVEL, SUN[1] / LEVEL, LEVEL, SUN[2]).map((axis) =>
  axis.map((part) => -part),
);

/** To the right, up, and toward a viewer who is in the level direction (x, y). */
function axesToward(x: number, y: number, level: number, rise: number): Vector[] {
  return [
    [-y, x, 0],
    [-rise * x, -rise * y, level],
    [x * level, y * level, rise],
  ];
}

/** The `matrix` leads to clip space. The `scale` is in points to the metre, at the focus. */
export function cameraView({ azimuth, elevation, size, distance }: OrbitCamera) {
  const { sin, cos } = Math;
  const [right, up, eye] = axesToward(cos(azimuth), sin(azimuth), cos(elevation), sin(elevation));
  const focalLength = size[1] / 2 / Math.tan(HALF_VIEW);
  const row = (axis: Vector, by: number, last = 0) => [...axis.map((part) => part * by), last];
  const [slope, offset] = [(FAR + NEAR) / (NEAR - FAR), (2 * FAR * NEAR) / (NEAR - FAR)];
  const matrix = [
    ...row(right, (2 * focalLength) / size[0]),
    ...row(up, (2 * focalLength) / size[1]),
    ...row(eye, slope, offset - slope),
    ...row(eye, -1, 1),
  ];
  return { matrix, eye, scale: focalLength / distance };
}

/** The first three rows of each 4×4 that is finite. */
export function placed({ data }: NdArray, { focus, distance }: OrbitCamera): Float32Array {
  const rows = new Float32Array((data.length / 16) * 12);
  let used = 0;
  for (let start = 0; start < data.length; start += 16) {
    let sum = 0;
    for (let at = 0; at < 12; at++) {
      rows[used + at] =
        (data[start + at] - focus[at >> 2] * data[start + 12 + (at & 3)]) / distance;
      sum += rows[used + at];
    }
    if (Number.isFinite(sum)) used += 12;
  }
  return rows.subarray(0, used);
}

export function boundingBall({ data }: NdArray): Ball {
  const [low, high] = [AXES.map(() => Infinity), AXES.map(() => -Infinity)];
  for (let at = 0; at < data.length; at++) {
    if (data[at] < low[at % 3]) low[at % 3] = data[at];
    if (data[at] > high[at % 3]) high[at % 3] = data[at];
  }
  const centre = AXES.map((axis) => (low[axis] + high[axis]) / 2) as Vector;
  return { centre, radius: Math.hypot(...AXES.map((axis) => high[axis] - low[axis])) / 2 };
}

/** The sun's view of everything that casts a shadow, and half the width of that. */
export function sunView(solids: { ball: Ball; rows: Float32Array }[]) {
  const [low, high] = [AXES.map(() => 0), AXES.map(() => 1e-6)];
  for (const { ball, rows } of solids) {
    const [x, y, z] = ball.centre;
    for (let start = 0; start < rows.length; start += 12) {
      const moved = (at: number) =>
        rows[at] * x + rows[at + 1] * y + rows[at + 2] * z + rows[at + 3];
      const stretch = (at: number) => Math.hypot(rows[at], rows[at + 4], rows[at + 8]);
      const reach = ball.radius * Math.max(stretch(start), stretch(start + 1), stretch(start + 2));
      for (const axis of AXES) {
        const [a, b, c] = SUN_AXES[axis];
        const middle = a * moved(start) + b * moved(start + 4) + c * moved(start + 8);
        // What is far from the focus goes without, so that the shadows near it stay sharp.
        if (middle - reach < low[axis]) low[axis] = Math.max(middle - reach, -1);
        if (middle + reach > high[axis]) high[axis] = Math.min(middle + reach, 1);
      }
    }
  }
  const half = 0.52 * Math.max(...AXES.map((axis) => high[axis] - low[axis]));
  const middle = AXES.map((axis) => (low[axis] + high[axis]) / 2);
  const rows = AXES.flatMap((axis) => [...SUN_AXES[axis], -middle[axis]]);

  /** The plane of a floor, in the shadow map's coordinates, which run from 0 to 1. */
  function floorDepth(level: number): number[] {
    const [x, y, z] = SUN_AXES.map((axis) => axis[2] * half);
    const offset = AXES.reduce((sum, axis) => sum + SUN_AXES[axis][2] * middle[axis], 0);
    return [-x / z, -y / z, (level - offset + x + y + z) / 2 / z];
  }

  return { matrix: [...rows.map((part) => part / half), 0, 0, 0, 1], half, floorDepth };
}
