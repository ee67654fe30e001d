// Paints the stage with WebGL2, as `render/painter.py` paints it on the desktop.

import { type Palette, palettes } from "../first_screen";
import type { Asset, Pane } from "../records";
import { fontWatchers } from "./fonts";
import { Marks } from "./marks";
import { round } from "./shared";
import { type Assets, Solids } from "./solids";
import { blend, type GL, isSoftware } from "./webgl";

type Area = [x: number, y: number, width: number, height: number];

export class Painter {
  private readonly gl: GL;
  private panes: Pane[] = [];
  private assets: Assets = new Map();
  private last?: Parameters<Painter["paint"]>;
  /** These two own all that is on the graphics card, and go when the context is lost. */
  private marks?: Marks;
  private solids?: Solids;

  /** Marks smooth their own edges. `antialias` smooths those of solids too, at a cost. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    antialias = false,
  ) {
    const gl = canvas.getContext("webgl2", { antialias, stencil: true });
    if (!gl) throw new Error("WebGL2");
    this.gl = gl;
    canvas.addEventListener("webglcontextlost", this.contextLost);
    canvas.addEventListener("webglcontextrestored", this.paintAgain);
    fontWatchers.add(this.fontsChanged);
  }

  /** The `assets` are the new ones. Each is kept for as long as some pane uses it. */
  take(panes: Pane[], assets: Asset[]): void {
    const known = this.assets;
    for (const { key, value } of assets) known.set(key, value);
    const solids = panes.flatMap((pane) => pane.solids);
    const used = new Set(solids.flatMap((solid) => [solid.surface, solid.material]));
    for (const key of known.keys()) if (!used.has(key)) known.delete(key);
    this.panes = panes;
  }

  /** Every pane, on a stage of this `size` in points. */
  paint(theme: string, size: [number, number], pixelsPerPoint: number): void {
    const { gl, canvas } = this;
    this.last = [theme, size, pixelsPerPoint];
    if (gl.isContextLost()) return;
    const [width, height] = size.map((length) => Math.max(round(length * pixelsPerPoint), 1));
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    // A browser may give fewer pixels than were asked for, and then stretches them.
    const across = (pixelsPerPoint * gl.drawingBufferWidth) / width;
    const down = (pixelsPerPoint * gl.drawingBufferHeight) / height;

    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.enable(gl.SCISSOR_TEST);
    gl.depthFunc(gl.LEQUAL);
    blend(gl);
    this.solids?.keepOnly(this.assets);
    this.clear([0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight], palettes[theme]);
    for (const [index, pane] of this.panes.entries()) {
      const { place, camera } = pane;
      const [wide, high] = [round(place.width * across), round(place.height * down)];
      if (!(wide > 0 && high > 0)) continue;
      const bottom = gl.drawingBufferHeight - round(place.y * down) - high;
      const area: Area = [round(place.x * across), bottom, wide, high];
      const palette = palettes[pane.dark ? "night" : theme];
      if (pane.dark) this.clear(area, palette);
      this.attempt(() => this.paintSolids(pane, area, palette));
      this.attempt(() => {
        this.aim(area);
        gl.enable(gl.BLEND);
        gl.depthMask(false);
        this.marks ??= new Marks(gl, isSoftware(gl));
        this.marks.paint(index, pane.marks, (place.width * across) / camera.size[0], [wide, high]);
      });
    }
  }

  /** Give the context back for good, since a page may only have a few. */
  release(): void {
    fontWatchers.delete(this.fontsChanged);
    this.canvas.removeEventListener("webglcontextlost", this.contextLost);
    this.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  private paintSolids(pane: Pane, area: Area, palette: Palette): void {
    const { gl } = this;
    if (pane.camera.kind !== "OrbitCamera") {
      gl.disable(gl.DEPTH_TEST);
      return;
    }
    gl.enable(gl.DEPTH_TEST);
    gl.depthMask(true);
    this.solids ??= new Solids(gl, isSoftware(gl));
    this.solids.paint(pane, pane.camera, this.assets, palette, () => this.aim(area));
  }

  /** A fault in one part of the picture leaves the rest to be painted. */
  private attempt(part: () => void): void {
    try {
      part();
    } catch (error) {
      if (!this.gl.isContextLost()) console.error(error);
    }
  }

  private aim(area: Area): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(...area);
    gl.scissor(...area);
  }

  private clear(area: Area, palette: Palette): void {
    const { gl } = this;
    this.aim(area);
    gl.depthMask(true);
    gl.clearColor(...palette.background);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
  }

  private readonly paintAgain = (): void => {
    if (this.last) this.paint(...this.last);
  };

  private readonly fontsChanged = (): void => {
    this.marks?.forgetText();
    this.paintAgain();
  };

  private readonly contextLost = (event: Event): void => {
    event.preventDefault(); // Or else the browser never restores it.
    this.marks = this.solids = undefined;
  };
}
