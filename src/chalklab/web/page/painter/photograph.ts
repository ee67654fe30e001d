// A picture of the stage, to be saved.

import type { Asset, Pane } from "../records";
import { loadFonts } from "./fonts";
import { Painter } from "./painter";

/** A PNG that is just large enough for all the panes. The `assets` are all that they use. */
export async function photograph(
  panes: Pane[],
  assets: Asset[],
  theme: string,
  pixelsPerPoint: number,
): Promise<Blob> {
  await loadFonts();
  const width = Math.max(0, ...panes.map(({ place }) => place.x + place.width));
  const height = Math.max(0, ...panes.map(({ place }) => place.y + place.height));
  const painter = new Painter(document.createElement("canvas"), assets.length > 0);
  try {
    painter.take(panes, assets);
    painter.paint(theme, [width, height], pixelsPerPoint);
    return await new Promise((resolve, reject) =>
      painter.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("PNG")))),
    );
  } finally {
    painter.release();
  }
}
