import type { Asset, Pane } from "../records";

export class Painter {
  constructor(readonly canvas: HTMLCanvasElement) {}
  take(_panes: Pane[], _assets: Asset[]): void {}
  paint(_theme: string, _size: [number, number], _pixelsPerPoint: number): void {}
}
