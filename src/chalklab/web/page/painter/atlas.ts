// Text for the scene: glyphs drawn by the browser into one texture, as they are first needed.

import { FAMILIES } from "./fonts";
import { BASELINE, round, SUBSCRIPT, SUBSCRIPT_DROP, SUBSCRIPT_SIZE } from "./shared";
import { bindTexture, type GL, newTexture } from "./webgl";

/** In pixels: x, y, width, height, and its corner in the texture. */
type Quad = [number, number, number, number, number, number];

const SIZE = 2048;
/** The desktop and the worker take each advance at this size, to the nearest pixel. */
const MEASURED_AT = 200;

export class Atlas {
  readonly texture: WebGLTexture;
  /** Some glyph has found no room. */
  full = false;
  private readonly pen: CanvasRenderingContext2D;
  private readonly glyphs = new Map<string, Quad | null>();
  private readonly lines = new Map<string, Quad[]>();
  private readonly advances = new Map<string, number>();
  private x = 0;
  private y = 0;
  private shelf = 0;

  constructor(private readonly gl: GL) {
    this.texture = newTexture(gl, gl.NEAREST, gl.CLAMP_TO_EDGE);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8, SIZE, SIZE);
    const canvas = document.createElement("canvas");
    this.pen = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  }

  clear(): void {
    for (const kept of [this.glyphs, this.lines, this.advances]) kept.clear();
    [this.x, this.y, this.shelf, this.full] = [0, 0, 0, false];
  }

  /** One for each letter that has any ink, placed from the label's corner. */
  quads(text: string, size: number): Quad[] {
    const key = `${size} ${text}`;
    let quads = this.lines.get(key);
    if (!quads) {
      if (this.lines.size > 2000) this.lines.clear();
      quads = size > 0 && size < SIZE / 2 ? this.set(text, size) : [];
      this.lines.set(key, quads);
    }
    return quads;
  }

  private set(text: string, size: number): Quad[] {
    const quads: Quad[] = [];
    let along = 0;
    for (const [index, run] of text.split(SUBSCRIPT).entries()) {
      const [scale, drop] = index % 2 ? [size * SUBSCRIPT_SIZE, size * SUBSCRIPT_DROP] : [size, 0];
      const baseline = round(size * BASELINE + drop);
      for (const letter of run) {
        const thirds = round(along * 3);
        const large = Math.max(round((round(scale * 4) * 3) / 4), 1);
        const key = `${large} ${thirds % 3} ${letter}`;
        if (!this.glyphs.has(key)) this.glyphs.set(key, this.draw(letter, large, thirds % 3));
        const glyph = this.glyphs.get(key);
        if (glyph) {
          const [left, top, ...rest] = glyph;
          quads.push([Math.floor(thirds / 3) + left, baseline + top, ...rest]);
        }
        along += this.advance(letter) * scale;
      }
    }
    return quads;
  }

  private advance(letter: string): number {
    let advance = this.advances.get(letter);
    if (advance === undefined) {
      this.pen.font = `${MEASURED_AT}px ${FAMILIES}`;
      advance = Math.round(this.pen.measureText(letter).width) / MEASURED_AT;
      this.advances.set(letter, advance);
    }
    return advance;
  }

  /** Drawn three times too large and shrunk, so that it can sit on a third of a pixel. */
  private draw(letter: string, size: number, third: number): Quad | null {
    const { gl, pen } = this;
    if (!letter.trim()) return null;
    const font = `${size}px ${FAMILIES}`;
    pen.font = font;
    const box = pen.measureText(letter);
    const left = Math.floor((-box.actualBoundingBoxLeft - 1) / 3);
    const top = Math.floor((-box.actualBoundingBoxAscent - 1) / 3);
    const width = Math.ceil((box.actualBoundingBoxRight + third + 1) / 3) - left;
    const height = Math.ceil((box.actualBoundingBoxDescent + 1) / 3) - top;
    if (this.x + width > SIZE) [this.x, this.y, this.shelf] = [0, this.y + this.shelf + 1, 0];
    if (this.y + height > SIZE || width > SIZE) {
      this.full = true;
      return null;
    }

    if (pen.canvas.width < 3 * width || pen.canvas.height < 3 * height) {
      pen.canvas.width = pen.canvas.height = 3 * Math.max(width, height);
      pen.font = font;
    }
    pen.clearRect(0, 0, 3 * width, 3 * height);
    // Browsers thicken or thin their text by its colour, and least of all a middling grey.
    pen.fillStyle = "#808080";
    pen.fillText(letter, third - 3 * left, -3 * top);
    const cover = shrunk(pen.getImageData(0, 0, 3 * width, 3 * height));
    const { x, y } = this;
    bindTexture(gl, this.texture);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RED, gl.UNSIGNED_BYTE, cover);
    [this.x, this.shelf] = [x + width + 1, Math.max(this.shelf, height)];
    return [left, top, width, height, x, y];
  }
}

/** The mean opacity of each square of nine pixels. */
function shrunk({ data, width, height }: ImageData): Uint8Array {
  const sums = new Uint16Array((width * height) / 9);
  for (let y = 0; y < height; y++) {
    const row = (Math.floor(y / 3) * width) / 3;
    for (let x = 0; x < width; x++) sums[row + Math.floor(x / 3)] += data[4 * (y * width + x) + 3];
  }
  return new Uint8Array(sums.map((sum) => (sum + 4) / 9));
}
