// A painter alone on a page, for `test_painter.py` to drive.

import { loadFonts } from "../../src/chalklab/web/page/painter/fonts";
import { Painter } from "../../src/chalklab/web/page/painter/painter";
import { photograph } from "../../src/chalklab/web/page/painter/photograph";
import type { Asset, Pane } from "../../src/chalklab/web/page/records";
import { fromBytes } from "../../src/chalklab/web/page/wire";

const canvas = document.createElement("canvas");
const painter = new Painter(canvas);
const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
const loser = gl.getExtension("WEBGL_lose_context") as WEBGL_lose_context;

const page = Object.assign(window, { objectsMade: 0 });
for (const kind of ["Buffer", "Texture", "VertexArray", "Framebuffer", "Program"] as const) {
  const create = gl[`create${kind}`].bind(gl);
  gl[`create${kind}`] = () => {
    page.objectsMade++;
    return create();
  };
}

function unpacked(base64: string): [Pane[], Asset[]] {
  return fromBytes(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
}

function picture(): string {
  const error = gl.getError();
  if (error && error !== gl.CONTEXT_LOST_WEBGL) throw new Error(`WebGL error ${error}`);
  return canvas.toDataURL();
}

function after<T>(event: string, then: () => T): Promise<T> {
  return new Promise((resolve) =>
    canvas.addEventListener(event, () => resolve(then()), { once: true }),
  );
}

Object.assign(window, {
  painter,
  unpacked,
  paint(base64: string, theme: string, size: [number, number], ratio: number): string {
    painter.take(...unpacked(base64));
    painter.paint(theme, size, ratio);
    return picture();
  },
  async loadFonts(): Promise<string> {
    await loadFonts();
    return picture();
  },
  lose(): Promise<void> {
    loser.loseContext();
    return after("webglcontextlost", () => {});
  },
  restore(): Promise<string> {
    loser.restoreContext();
    return after("webglcontextrestored", picture);
  },
  async photograph(base64: string, theme: string, ratio: number): Promise<string> {
    const reader = new FileReader();
    reader.readAsDataURL(await photograph(...unpacked(base64), theme, ratio));
    return new Promise((resolve) =>
      reader.addEventListener("load", () => resolve(`${reader.result}`)),
    );
  },
});
