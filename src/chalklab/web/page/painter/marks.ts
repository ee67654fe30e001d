// Draws the marks of each pane, which stay on the graphics card until they change.

import type { Mark, Picture } from "../records";
import type { NdArray } from "../wire";
import { Atlas } from "./atlas";
import { Batches, type Run } from "./batches";
import { FLAT_SHADERS, type FlatShader } from "./shared";
import {
  bindTexture,
  blend,
  enableAttributes,
  type GL,
  newTexture,
  Program,
  pointAttributes,
  setFilter,
  uploadImage,
} from "./webgl";

/** What was last drawn in a pane. Its buffer and textures serve whatever is drawn there next. */
interface Held {
  buffer: WebGLBuffer;
  pictures: { texture: WebGLTexture; pixels?: NdArray }[];
  runs: Run[];
  marks?: Mark[];
  scale?: string;
}

export class Marks {
  private readonly atlas: Atlas;
  private readonly batches: Batches;
  private readonly programs = new Map<FlatShader, [Program, WebGLVertexArrayObject]>();
  private readonly held: Held[] = [];

  constructor(
    private readonly gl: GL,
    software: boolean,
  ) {
    this.atlas = new Atlas(gl);
    this.batches = new Batches(this.atlas, software);
  }

  forgetText(): void {
    this.atlas.clear();
    for (const held of this.held) held.marks = undefined;
  }

  /** Into the viewport, which has this `size` in pixels, and `zoom` of them to the point. */
  paint(pane: number, marks: Mark[], zoom: number, size: [number, number]): void {
    const { gl } = this;
    const held = this.upload(pane, marks, zoom, size);
    const sized = new Set<FlatShader>();
    let pictures = 0;
    bindTexture(gl, this.atlas.texture);
    for (const run of held.runs) {
      const [program, layout] = this.program(run.shader);
      program.use(sized.has(run.shader) ? undefined : { pane: size });
      sized.add(run.shader);
      gl.bindVertexArray(layout);
      pointAttributes(gl, FLAT_SHADERS[run.shader].sizes, run.start);
      if (run.picture) this.usePicture(held, pictures++, run.picture);
      this.draw(run);
      if (run.picture) bindTexture(gl, this.atlas.texture);
    }
  }

  private upload(pane: number, marks: Mark[], zoom: number, size: [number, number]): Held {
    const { gl, batches } = this;
    this.held[pane] ??= { buffer: gl.createBuffer(), pictures: [], runs: [] };
    const [held, scale] = [this.held[pane], `${zoom} ${size}`];
    gl.bindBuffer(gl.ARRAY_BUFFER, held.buffer);
    if (held.marks === marks && held.scale === scale) return held;
    batches.build(marks, zoom, size);
    if (this.atlas.full) {
      this.forgetText();
      batches.build(marks, zoom, size);
    }
    gl.bufferData(gl.ARRAY_BUFFER, batches.table, gl.DYNAMIC_DRAW);
    return Object.assign(held, { marks, scale, runs: batches.runs });
  }

  private program(shader: FlatShader): [Program, WebGLVertexArrayObject] {
    const { gl } = this;
    let made = this.programs.get(shader);
    if (!made) {
      const { vertex, fragment, names, instanced } = FLAT_SHADERS[shader];
      made = [new Program(gl, [vertex, fragment], names), gl.createVertexArray()];
      gl.bindVertexArray(made[1]);
      enableAttributes(gl, names.length, instanced);
      this.programs.set(shader, made);
    }
    return made;
  }

  private usePicture({ pictures }: Held, index: number, { pixels, smooth }: Picture): void {
    const { gl } = this;
    pictures[index] ??= { texture: newTexture(gl, gl.LINEAR, gl.CLAMP_TO_EDGE) };
    const held = pictures[index];
    bindTexture(gl, held.texture);
    setFilter(gl, smooth ? gl.LINEAR : gl.NEAREST);
    if (held.pixels === pixels) return;
    uploadImage(gl, pixels, `${held.pixels?.shape}` === `${pixels.shape}`);
    held.pixels = pixels;
  }

  private draw({ shader, rows, hides, concave }: Run): void {
    const { gl } = this;
    const { instanced, corners } = FLAT_SHADERS[shader];
    if (hides) gl.depthMask(true);
    if (shader === "GLOWS") blend(gl, true);
    if (concave) this.drawConcave(rows);
    else if (instanced) gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, corners, rows);
    else gl.drawArrays(shader === "SPRITES" ? gl.POINTS : gl.TRIANGLES, 0, rows);
    if (shader === "GLOWS") blend(gl);
    if (hides) gl.depthMask(false);
  }

  /** The stencil counts the windings round each pixel, and is wiped as the pixel is painted. */
  private drawConcave(rows: number): void {
    const { gl } = this;
    gl.enable(gl.STENCIL_TEST);
    gl.colorMask(false, false, false, false);
    gl.stencilFunc(gl.ALWAYS, 0, 255);
    gl.stencilOpSeparate(gl.FRONT, gl.KEEP, gl.KEEP, gl.INCR_WRAP);
    gl.stencilOpSeparate(gl.BACK, gl.KEEP, gl.KEEP, gl.DECR_WRAP);
    gl.drawArrays(gl.TRIANGLES, 0, rows);
    gl.colorMask(true, true, true, true);
    gl.stencilFunc(gl.NOTEQUAL, 0, 255);
    gl.stencilOp(gl.KEEP, gl.ZERO, gl.ZERO);
    gl.drawArrays(gl.TRIANGLES, 0, rows);
    gl.disable(gl.STENCIL_TEST);
  }
}
