// A picture of the stage, to be saved.

import type { Asset, Pane } from "../records";
import { Painter } from "./painter";

/** A PNG, which is just large enough for all the panes. */
export async function photograph(
  panes: Pane[],
  assets: Asset[],
  theme: string,
  pixelsPerPoint: number,
): Promise<Blob> {
  const painter = new Painter(document.createElement("canvas"));
  painter.take(panes, assets);
  painter.paint(theme, [1, 1], pixelsPerPoint);
  return new Promise((resolve) => painter.canvas.toBlob((blob) => resolve(blob as Blob)));
}
