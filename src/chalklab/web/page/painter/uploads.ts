// The surfaces and images that are on the graphics card, for as long as they are drawn.

import type { Surface } from "../records";
import type { NdArray } from "../wire";
import { type Sampler, UNITS } from "./shared";
import { Table } from "./table";
import { type Ball, boundingBall } from "./views";
import {
  bindTexture,
  enableAttributes,
  type GL,
  newTexture,
  pointAttributes,
  uploadImage,
} from "./webgl";

export const SURFACE_ATTRIBUTES = ["vertex", "normal", "uv", "tint", "row_x", "row_y", "row_z"];
const VERTEX_SIZES = [3, 3, 2, 3];
const PLACEMENT_SIZES = [4, 4, 4];

export interface Mesh {
  layout: WebGLVertexArrayObject;
  vertices: WebGLBuffer;
  ball: Ball;
}

export class Uploads {
  private readonly meshes = new Map<Surface, Mesh>();
  /** A cloth is a new surface in every frame, which takes over the last one's buffers. */
  private readonly spare: Omit<Mesh, "ball">[] = [];
  private readonly images = new Map<NdArray, WebGLTexture>();
  private readonly placements: WebGLBuffer;

  constructor(
    private readonly gl: GL,
    private readonly software: boolean,
  ) {
    this.placements = gl.createBuffer();
  }

  keepOnly(wanted: Set<unknown>): void {
    for (const [surface, mesh] of this.meshes) {
      if (wanted.has(surface)) continue;
      this.meshes.delete(surface);
      this.spare.push(mesh);
    }
    for (const [image, texture] of this.images) {
      if (wanted.has(image)) continue;
      this.images.delete(image);
      this.gl.deleteTexture(texture);
    }
  }

  mesh(surface: Surface): Mesh {
    const { gl } = this;
    let mesh = this.meshes.get(surface);
    if (!mesh) {
      const [table, triangles] = [vertexTable(surface), new Uint32Array(surface.triangles.data)];
      mesh = { ...(this.spare.pop() ?? this.newBuffers()), ball: boundingBall(surface.vertices) };
      gl.bindVertexArray(mesh.layout);
      gl.bindBuffer(gl.ARRAY_BUFFER, mesh.vertices);
      gl.bufferData(gl.ARRAY_BUFFER, table, gl.STATIC_DRAW);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, triangles, gl.STATIC_DRAW);
      this.meshes.set(surface, mesh);
    }
    return mesh;
  }

  /** Once for each placement in `rows`, with the program that is in use. */
  draw(surface: Surface, rows: Float32Array): void {
    const { gl } = this;
    gl.bindVertexArray(this.mesh(surface).layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.placements);
    gl.bufferData(gl.ARRAY_BUFFER, rows, gl.DYNAMIC_DRAW);
    if (surface.closed) gl.enable(gl.CULL_FACE);
    const corners = surface.triangles.data.length;
    gl.drawElementsInstanced(gl.TRIANGLES, corners, gl.UNSIGNED_INT, 0, rows.length / 12);
    gl.disable(gl.CULL_FACE);
  }

  useImage(sampler: Sampler, image: NdArray, prepare?: (image: NdArray) => NdArray): void {
    const { gl } = this;
    let texture = this.images.get(image);
    if (!texture) {
      texture = newTexture(gl, gl.LINEAR, gl.REPEAT, UNITS[sampler]);
      this.images.set(image, texture);
      uploadImage(gl, prepare?.(image) ?? image);
      gl.generateMipmap(gl.TEXTURE_2D);
      const filter = this.software ? gl.LINEAR_MIPMAP_NEAREST : gl.LINEAR_MIPMAP_LINEAR;
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    }
    bindTexture(gl, texture, UNITS[sampler]);
  }

  private newBuffers(): Omit<Mesh, "ball"> {
    const { gl } = this;
    const [layout, vertices] = [gl.createVertexArray(), gl.createBuffer()];
    gl.bindVertexArray(layout);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
    enableAttributes(gl, VERTEX_SIZES.length, false);
    pointAttributes(gl, VERTEX_SIZES);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.placements);
    enableAttributes(gl, PLACEMENT_SIZES.length, true, VERTEX_SIZES.length);
    pointAttributes(gl, PLACEMENT_SIZES, 0, VERTEX_SIZES.length);
    return { layout, vertices };
  }
}

function vertexTable({ vertices, normals, uv, colours }: Surface): Float32Array {
  const [count, columns] = [vertices.shape[0], VERTEX_SIZES.reduce((sum, size) => sum + size)];
  const table = new Float32Array(count * columns);
  let start = 0;
  for (const [index, field] of [vertices, normals ?? 0, uv ?? 0, colours ?? 1].entries()) {
    const size = VERTEX_SIZES[index];
    const values = new Table(field, size);
    for (let row = 0; row < count; row++) {
      for (let at = 0; at < size; at++) table[row * columns + start + at] = values.at(row, at);
    }
    start += size;
  }
  return table;
}

/** The normal map of a bump map, whose full height is taken as 1/64 of its width. */
export function slopes({ shape: [rows, columns], data }: NdArray): NdArray {
  const [normals, scale] = [new Uint8Array(3 * rows * columns), columns / 64 / 255 / 2];
  const height = (y: number, x: number) =>
    data[((y + rows) % rows) * columns + ((x + columns) % columns)] * scale;
  for (let y = 0, at = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      const left = height(y, x - 1) - height(y, x + 1);
      const down = height(y + 1, x) - height(y - 1, x);
      const unit = 127.5 / Math.sqrt(left * left + down * down + 1);
      normals[at++] = 128 + left * unit;
      normals[at++] = 128 + down * unit;
      normals[at++] = 128 + unit;
    }
  }
  return { kind: "array", shape: [rows, columns, 3], data: normals };
}
