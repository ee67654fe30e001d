// Turns a pane's marks into one table of vertices, in runs that each take one draw.

import type { Discs, Fill, Glows, Label, Mark, Picture, Strokes } from "../records";
import type { Atlas } from "./atlas";
import { FLAT_SHADERS, type FlatShader, round } from "./shared";
import { Table } from "./table";

export interface Run {
  shader: FlatShader;
  /** Its first number in the table, and how many rows it has. */
  start: number;
  rows: number;
  /** Opaque balls go first, and alone hide what is behind them. */
  hides?: boolean;
  /** A fan of triangles that overlap. What they wind round is filled, once. */
  concave?: boolean;
  picture?: Picture;
}

const WHITE = [1, 1, 1, 1];
const DASH_PERIOD = 11;

export class Batches {
  runs: Run[] = [];
  private numbers = new Float32Array(1 << 14);
  private used = 0;
  private zoom = 1;
  private size: [number, number] = [0, 0];

  constructor(
    private readonly atlas: Atlas,
    private readonly software: boolean,
  ) {}

  get table(): Float32Array {
    return this.numbers.subarray(0, this.used);
  }

  /** For a pane of this `size` in pixels, with `zoom` of them to the point. */
  build(marks: Mark[], zoom: number, size: [number, number]): void {
    [this.runs, this.used, this.zoom, this.size] = [[], 0, zoom, size];
    for (const mark of marks) {
      try {
        this.add(mark);
      } catch (error) {
        console.warn(error);
      }
    }
    const drawn = this.runs.filter((run) => run.rows);
    this.runs = [...drawn.filter((run) => run.hides), ...drawn.filter((run) => !run.hides)];
  }

  private add(mark: Mark): void {
    if (mark.kind === "Strokes") this.strokes(mark);
    else if (mark.kind === "Fill") this.fill(mark);
    else if (mark.kind === "Label") this.label(mark);
    else if (mark.kind === "Discs") this.discs(mark);
    else if (mark.kind === "Glows") this.glows(mark);
    else this.picture(mark);
  }

  /** Make room for so many rows, in the last run if that is like them. */
  private open(shader: FlatShader, rows: number, apart?: Partial<Run>): Run {
    const needed = this.used + rows * FLAT_SHADERS[shader].columns;
    if (needed > this.numbers.length) {
      const larger = new Float32Array(2 * needed);
      larger.set(this.table);
      this.numbers = larger;
    }
    const last = this.runs.at(-1);
    const alike = last?.shader === shader && !last.concave && !last.picture;
    if (alike && !apart?.concave && !apart?.picture && last.hides === apart?.hides) return last;
    const run = { shader, start: this.used, rows: 0, ...apart };
    this.runs.push(run);
    return run;
  }

  /** Keep the rows that have been written up to `end`, unless a number in them is not finite. */
  private keep(run: Run, end: number, rows = 1): void {
    const { numbers } = this;
    let sum = 0;
    for (let at = this.used; at < end; at++) sum += numbers[at];
    if (!Number.isFinite(sum)) return;
    this.used = end;
    run.rows += rows;
  }

  /** Every row ends with its colour. Returns where that ends. */
  private tint(at: number, colour: number[]): number {
    for (let channel = 0; channel < 4; channel++) this.numbers[at + channel] = colour[channel];
    return at + 4;
  }

  private discs(mark: Discs): void {
    const count = mark.centres.shape[0];
    if (mark.depth) {
      const colours = new Table(mark.colour, 4);
      let hides = true;
      for (let row = 0; hides && row < count; row++) hides = colours.at(row, 3) === 1;
      this.discRun(mark, this.open("BALLS", count, hides ? { hides } : undefined));
      return;
    }
    const sprites = this.software && count >= 200;
    let left = count;
    for (const shader of ["SPRITES", "DISCS", "RINGS"] as const) {
      if (left && (sprites || shader !== "SPRITES")) {
        left -= this.discRun(mark, this.open(shader, count), sprites);
      }
    }
  }

  /** Add the discs that suit the run's shader. Returns how many do. */
  private discRun(
    { centres, radius, colour, ring, depth }: Discs,
    run: Run,
    sprites = false,
  ): number {
    const { numbers, zoom } = this;
    const [width, height] = this.size;
    const [places, radii, colours] = [centres.data, new Table(radius), new Table(colour, 4)];
    const fourth = new Table(depth ?? ring * zoom);
    let suited = 0;
    for (let row = 0, count = centres.shape[0]; row < count; row++) {
      const x = places[2 * row] * zoom;
      const y = places[2 * row + 1] * zoom;
      const size = radii.at(row) * zoom;
      // A sprite vanishes when its centre leaves the pane, and cannot be large.
      const sprite = sprites && size < 30 && x > 0 && y > 0 && x < width && y < height;
      const flat = sprite ? "SPRITES" : ring > 0 && size > 40 ? "RINGS" : "DISCS";
      if (!depth && flat !== run.shader) continue;
      suited++;
      const reach = size + 1;
      if (x < -reach || y < -reach || x > width + reach || y > height + reach) continue;
      const at = this.used;
      numbers[at] = x;
      numbers[at + 1] = y;
      numbers[at + 2] = size;
      numbers[at + 3] = fourth.at(row);
      for (let channel = 0; channel < 4; channel++) {
        numbers[at + 4 + channel] = colours.at(row, channel);
      }
      this.keep(run, at + 8);
    }
    return suited;
  }

  /** A stroke's row and a glow's both begin with its two ends. */
  private ends({ starts, ends }: Strokes | Glows, row: number): void {
    const { numbers, used, zoom } = this;
    for (let axis = 0; axis < 2; axis++) {
      numbers[used + axis] = starts.data[2 * row + axis] * zoom;
      numbers[used + 2 + axis] = ends.data[2 * row + axis] * zoom;
    }
  }

  private strokes(mark: Strokes): void {
    const count = mark.starts.shape[0];
    const run = this.open("STROKES", count);
    const { numbers, zoom } = this;
    const [depths, period] = [new Table(mark.depth ?? -1, 2), mark.dashed ? DASH_PERIOD * zoom : 0];
    for (let row = 0, along = 0; row < count; row++) {
      const at = this.used;
      this.ends(mark, row);
      numbers[at + 4] = (mark.width * zoom) / 2;
      numbers[at + 5] = period;
      numbers[at + 6] = along;
      numbers[at + 7] = depths.at(row, 0);
      numbers[at + 8] = depths.at(row, 1);
      this.keep(run, this.tint(at + 9, mark.colour));
      if (period && this.used > at) {
        const length = Math.hypot(numbers[at + 2] - numbers[at], numbers[at + 3] - numbers[at + 1]);
        along = (along + length) % period;
      }
    }
  }

  private glows(mark: Glows): void {
    const count = mark.starts.shape[0];
    const run = this.open("GLOWS", count);
    const { numbers, zoom } = this;
    const [spreads, colours] = [new Table(mark.spread, 2), new Table(mark.colours, 3)];
    for (let row = 0; row < count; row++) {
      const at = this.used;
      this.ends(mark, row);
      numbers[at + 4] = spreads.at(row, 0) * zoom;
      numbers[at + 5] = spreads.at(row, 1) * zoom;
      numbers[at + 6] = Math.max(mark.width * zoom, 1);
      for (let channel = 0; channel < 3; channel++) {
        numbers[at + 7 + channel] = colours.at(row, channel) * mark.width * zoom;
      }
      numbers[at + 10] = 1;
      this.keep(run, at + 11);
    }
  }

  private fill({ points: { shape, data }, colour }: Fill): void {
    const [polygons, sides] = shape.length === 3 ? shape : [1, shape[0]];
    if (sides < 3) return;
    const concave = shape.length === 2 && !fansOut(data);
    const run = this.open("FILLS", 3 * polygons * (sides - 2), concave ? { concave } : undefined);
    const corner = (at: number, index: number): number => {
      this.numbers[at] = data[2 * index] * this.zoom;
      this.numbers[at + 1] = data[2 * index + 1] * this.zoom;
      return this.tint(at + 2, colour);
    };
    for (let start = 0; start < polygons * sides; start += sides) {
      let [first, last] = [-1, -1];
      for (let index = start; index < start + sides; index++) {
        if (!Number.isFinite(data[2 * index] + data[2 * index + 1])) continue;
        if (last > first) this.keep(run, corner(corner(corner(this.used, first), last), index), 3);
        if (first < 0) first = index;
        last = index;
      }
    }
  }

  private picture(picture: Picture): void {
    const { shape, data } = picture.pixels;
    if (!data.length || shape[2] !== 4) return;
    const run = this.open("PICTURES", 1, { picture });
    for (let index = 0; index < 4; index++) {
      this.numbers[this.used + index] = picture.corners.data[index] * this.zoom;
    }
    this.keep(run, this.tint(this.used + 4, WHITE));
  }

  private label({ corner, text, size, colour }: Label): void {
    const quads = this.atlas.quads(text, round(size * this.zoom * 100) / 100);
    const run = this.open("GLYPHS", quads.length);
    const [x, y] = [round(corner[0] * this.zoom), round(corner[1] * this.zoom)];
    for (const quad of quads) {
      this.numbers.set(quad, this.used);
      this.numbers[this.used] += x;
      this.numbers[this.used + 1] += y;
      this.keep(run, this.tint(this.used + 6, colour));
    }
  }
}

/** Whether the corners sweep one way round the first, through at most half a turn. */
function fansOut(points: ArrayLike<number>): boolean {
  const turn = (from: number, to: number): number =>
    (points[from] - points[0]) * (points[to + 1] - points[1]) -
    (points[from + 1] - points[1]) * (points[to] - points[0]);
  let [least, most] = [0, 0];
  for (let at = 4; at < points.length; at += 2) {
    least = Math.min(least, turn(at - 2, at), turn(2, at));
    most = Math.max(most, turn(at - 2, at), turn(2, at));
  }
  return least === 0 || most === 0;
}
