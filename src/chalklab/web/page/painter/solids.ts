// Paints the lit part of a 3D picture: surfaces, their shadows and the floor.

import type { Palette } from "../first_screen";
import type { Asset, Material, OrbitCamera, Pane, Surface } from "../records";
import { type Sampler, SOLID_SHADERS, SUN, UNITS } from "./shared";
import { SURFACE_ATTRIBUTES, slopes, Uploads } from "./uploads";
import { cameraView, placed, sunView } from "./views";
import {
  enableAttributes,
  type GL,
  newTexture,
  Program,
  pointAttributes,
  type Uniforms,
} from "./webgl";

export type Assets = Map<number, Asset["value"]>;

interface Target {
  framebuffer: WebGLFramebuffer;
  size: number;
}

export class Solids {
  private readonly uploads: Uploads;
  private readonly programs = new Map<string, Program>();
  private readonly square: WebGLVertexArrayObject;
  private readonly shadows: Target;
  private readonly penumbra: Target;

  constructor(
    private readonly gl: GL,
    software: boolean,
  ) {
    this.uploads = new Uploads(gl, software);
    const sharpness = software ? 640 : 2048;
    this.shadows = this.target("shadows", sharpness, gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.drawBuffers([gl.NONE]);
    this.penumbra = this.target("penumbra", 256, gl.R8, gl.COLOR_ATTACHMENT0);
    this.square = gl.createVertexArray();
    gl.bindVertexArray(this.square);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 1, -1, -1, 1, 1, 1]), gl.STATIC_DRAW);
    enableAttributes(gl, 1, false);
    pointAttributes(gl, [2]);
  }

  keepOnly(assets: Assets): void {
    const parts = [...assets.values()].flatMap<unknown>((asset) =>
      asset.kind === "Surface" ? [asset] : [asset.texture, asset.normal_map, asset.bump_map],
    );
    this.uploads.keepOnly(new Set(parts));
  }

  /** `aim` turns the painting back to the pane, which has been cleared. */
  paint(pane: Pane, camera: OrbitCamera, assets: Assets, palette: Palette, aim: () => void): void {
    const { gl, uploads } = this;
    const solids = this.gather(pane, camera, assets);
    const [view, sun] = [cameraView(camera), sunView(solids)];
    const level = ((pane.floor ?? 0) - camera.focus[2]) / camera.distance;
    gl.disable(gl.BLEND);
    this.aimAt(this.shadows);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.program("SHADOW").use({ sunlight: sun.matrix });
    for (const { surface, rows } of solids) uploads.draw(surface, rows);
    if (pane.floor !== null) {
      this.aimAt(this.penumbra);
      this.drawSquare("PENUMBRA", { floor_depth: sun.floorDepth(level) });
    }

    aim();
    const shared = { camera: view.matrix, sunlight: sun.matrix, eye: view.eye, sun: SUN };
    for (const { surface, material, rows } of solids) {
      this.dress(surface, material).use({
        ...shared,
        shadow_texel: (2 * sun.half) / this.shadows.size,
        paint: material.colour ?? colourOf(material.role, palette),
        gloss: material.gloss,
        sheen: material.sheen,
        relief: material.bump_strength,
      });
      uploads.draw(surface, rows);
    }

    gl.enable(gl.BLEND);
    gl.depthMask(false);
    const opaque = pane.floor !== null && view.eye[2] > level; // From below, it is seen through.
    if (!opaque && !pane.grid) return;
    const step = gridStep(view.scale);
    const crossing = camera.focus.slice(0, 2).map((at) => Math.floor(at / step) * step - at);
    this.drawSquare("FLOOR", {
      ...shared,
      level: level - 2e-4, // A shade low, so that what lies on it is not cut.
      reach: 0.8,
      ruling: [...crossing, step].map((length) => length / camera.distance),
      paint: [...colourOf("floor", palette), Number(opaque)],
      ink: [...colourOf("solid", palette), pane.grid ? 0.4 : 0],
    });
  }

  /** What a scene draws last tends to lie on top, and then hides the rest before it is shaded. */
  private gather(pane: Pane, camera: OrbitCamera, assets: Assets) {
    return [...pane.solids].reverse().flatMap((solid) => {
      const [surface, material] = [assets.get(solid.surface), assets.get(solid.material)];
      if (surface?.kind !== "Surface" || material?.kind !== "Material") return [];
      const rows = placed(solid.placements, camera);
      if (!rows.length || !surface.triangles.data.length) return [];
      return [{ surface, material, rows, ball: this.uploads.mesh(surface).ball }];
    });
  }

  /** The program for a material, with its images in place. */
  private dress({ uv }: Surface, { texture, normal_map, bump_map }: Material): Program {
    const [features, relief] = [[] as string[], normal_map ?? bump_map];
    if (uv && texture) {
      features.push("TEXTURED");
      this.uploads.useImage("picture", texture);
    }
    if (uv && relief) {
      features.push("MAPPED");
      this.uploads.useImage("normal_map", relief, normal_map ? undefined : slopes);
    }
    return this.program("SURFACE", features);
  }

  private program(name: keyof typeof SOLID_SHADERS, features: string[] = []): Program {
    const key = [name, ...features].join();
    let program = this.programs.get(key);
    if (!program) {
      const attributes = name === "SHADOW" || name === "SURFACE" ? SURFACE_ATTRIBUTES : ["corner"];
      program = new Program(this.gl, SOLID_SHADERS[name], attributes, features);
      this.programs.set(key, program);
    }
    return program;
  }

  private drawSquare(name: "PENUMBRA" | "FLOOR", uniforms: Uniforms): void {
    this.program(name).use(uniforms);
    this.gl.bindVertexArray(this.square);
    this.gl.drawArrays(this.gl.TRIANGLE_STRIP, 0, 4);
  }

  /** Its texture stays bound to the sampler's unit for good. */
  private target(sampler: Sampler, size: number, format: number, attachment: number): Target {
    const { gl } = this;
    const texture = newTexture(gl, gl.LINEAR, gl.CLAMP_TO_EDGE, UNITS[sampler]);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, size, size);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
    return { framebuffer, size };
  }

  private aimAt({ framebuffer, size }: Target): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, size, size);
    gl.scissor(0, 0, size, size);
  }
}

/** A role may also be a colour, as #rrggbb. */
function colourOf(role: string, palette: Palette): number[] {
  if (!role.startsWith("#")) return (palette[role] ?? palette.solid).slice(0, 3);
  return [1, 3, 5].map((at) => Number.parseInt(role.slice(at, at + 2), 16) / 255);
}

/** The next of 1, 2, 5, 10, 20 … metres that spans 55 points, as `drawing/layout.py` has it. */
function gridStep(scale: number): number {
  const least = 55 / scale;
  const decade = 10 ** Math.floor(Math.log10(least));
  return decade * ([1, 2, 5].find((step) => decade * step >= least * (1 - 1e-9)) ?? 10);
}
