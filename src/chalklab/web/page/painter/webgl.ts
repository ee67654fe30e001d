// Programs, textures and vertex layouts.

import type { NdArray } from "../wire";
import { UNITS } from "./shared";

export type GL = WebGL2RenderingContext;
export type Uniforms = Record<string, number | number[]>;

const HEAD = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;
`;

export class Program {
  private readonly program: WebGLProgram;
  private readonly uniforms = new Map<string, [WebGLUniformLocation | null, number]>();

  /** The `attributes` take the locations 0, 1, 2 and so on. */
  constructor(
    private readonly gl: GL,
    [vertex, fragment]: [string, string],
    attributes: string[],
    features: string[] = [],
  ) {
    const program = gl.createProgram();
    this.program = program;
    const head = HEAD + features.map((name) => `#define ${name}\n`).join("");
    const stages = [vertex, fragment].map((source, index) => {
      const stage = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER) as WebGLShader;
      gl.shaderSource(stage, head + source);
      gl.compileShader(stage);
      gl.attachShader(program, stage);
      return stage;
    });
    for (const [index, name] of attributes.entries()) gl.bindAttribLocation(program, index, name);
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const logs = stages.map((stage) => gl.getShaderInfoLog(stage));
      throw new Error([gl.getProgramInfoLog(program), ...logs].join("\n"));
    }
    for (const stage of stages) gl.deleteShader(stage);
    for (let index = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index--; ) {
      const { name, type } = gl.getActiveUniform(program, index) as WebGLActiveInfo;
      this.uniforms.set(name, [gl.getUniformLocation(program, name), type]);
    }
    this.use(UNITS);
  }

  /** A matrix is given row by row. What the compiler has dropped is passed over. */
  use(values: Uniforms = {}): void {
    const { gl } = this;
    gl.useProgram(this.program);
    for (const name in values) {
      const uniform = this.uniforms.get(name);
      if (!uniform) continue;
      const [[place, type], value] = [uniform, values[name]];
      if (typeof value === "number") {
        if (type === gl.FLOAT) gl.uniform1f(place, value);
        else gl.uniform1i(place, value);
      } else if (type === gl.FLOAT_VEC2) gl.uniform2fv(place, value);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(place, value);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(place, value);
      else gl.uniformMatrix4fv(place, true, value);
    }
  }
}

/** Feed attributes of these `sizes` from the rows of the bound buffer, which begin at `start`. */
export function pointAttributes(gl: GL, sizes: number[], start = 0, first = 0): void {
  const stride = 4 * sizes.reduce((sum, size) => sum + size);
  for (let index = 0, column = start; index < sizes.length; column += sizes[index++]) {
    gl.vertexAttribPointer(first + index, sizes[index], gl.FLOAT, false, stride, 4 * column);
  }
}

export function enableAttributes(gl: GL, count: number, instanced: boolean, first = 0): void {
  for (let index = first; index < first + count; index++) {
    gl.enableVertexAttribArray(index);
    gl.vertexAttribDivisor(index, Number(instanced));
  }
}

export function bindTexture(gl: GL, texture: WebGLTexture, unit = 0): void {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
}

/** It is left bound. */
export function newTexture(gl: GL, filter: number, wrap: number, unit = 0): WebGLTexture {
  const texture = gl.createTexture();
  bindTexture(gl, texture, unit);
  setFilter(gl, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap);
  return texture;
}

export function setFilter(gl: GL, filter: number): void {
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
}

/** Into the bound texture, as (rows, columns, channels). */
export function uploadImage(gl: GL, { shape, data }: NdArray, sameShape = false): void {
  const [rows, columns, channels = 1] = shape;
  const format = [gl.LUMINANCE, gl.LUMINANCE_ALPHA, gl.RGB, gl.RGBA][channels - 1];
  const bytes = data instanceof Uint8Array ? data : new Uint8Array(data);
  if (sameShape) {
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, columns, rows, format, gl.UNSIGNED_BYTE, bytes);
  } else {
    gl.texImage2D(gl.TEXTURE_2D, 0, format, columns, rows, 0, format, gl.UNSIGNED_BYTE, bytes);
  }
}

export function isSoftware(gl: GL): boolean {
  let renderer = gl.getParameter(gl.RENDERER);
  // Firefox names it there, and warns of the extension that the others need.
  const names = /webkit/i.test(renderer) && gl.getExtension("WEBGL_debug_renderer_info");
  if (names) renderer = gl.getParameter(names.UNMASKED_RENDERER_WEBGL);
  return /llvmpipe|softpipe|swiftshader|software|basic render/i.test(renderer);
}

/** Paint over what is there, or add light to it. Either way the result stays opaque. */
export function blend(gl: GL, adding = false): void {
  if (adding) gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE, gl.ZERO, gl.ONE);
  else gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}
