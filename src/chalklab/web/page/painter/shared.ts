// The desktop painter's shaders and numbers, as `web/site/painting.py` hands them over.

import { painting } from "../first_screen";

export type FlatShader =
  "DISCS" | "RINGS" | "SPRITES" | "BALLS" | "STROKES" | "GLOWS" | "FILLS" | "PICTURES" | "GLYPHS";
type SolidShader = "SHADOW" | "SURFACE" | "PENUMBRA" | "FLOOR";
export type Sampler = "picture" | "normal_map" | "shadows" | "penumbra";

type Stages = [vertex: string, fragment: string];
type Flat = [...Stages, layout: string, attributes: string[], corners: number];
export type Vector = [number, number, number];

const [flat, solid, units, sun, view, lettering] = painting as [
  [FlatShader, Flat][],
  [SolidShader, Stages][],
  [Sampler, number][],
  Vector,
  [number, number, number],
  [string, number, number, number],
];

function described([vertex, fragment, layout, names, corners]: Flat) {
  const sizes = layout.split(" ").map((part) => Number.parseInt(part, 10));
  const columns = sizes.reduce((sum, size) => sum + size);
  return { vertex, fragment, names, sizes, columns, corners, instanced: layout.endsWith("/i") };
}

export const FLAT_SHADERS = Object.fromEntries(
  flat.map(([name, shader]) => [name, described(shader)]),
) as Record<FlatShader, ReturnType<typeof described>>;
export const SOLID_SHADERS = Object.fromEntries(solid) as Record<SolidShader, Stages>;
export const UNITS = Object.fromEntries(units) as Record<Sampler, number>;
export const SUN = sun;
export const [HALF_VIEW, NEAR, FAR] = view;
export const SUBSCRIPT = new RegExp(lettering[0], "u");
export const [, SUBSCRIPT_SIZE, SUBSCRIPT_DROP, BASELINE] = lettering;

/** As Python rounds, so that a half goes to the same pixel in both painters. */
export function round(value: number): number {
  const nearest = Math.round(value);
  return nearest - value === 0.5 ? nearest - (nearest & 1) : nearest;
}
