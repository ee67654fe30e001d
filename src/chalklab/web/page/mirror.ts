// The page's copy of what is on show. Each widget is drawn again only when it changes.

import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Screen, Widget } from "./records";

export const ROOT = "root";

export interface Trace {
  x: number[];
  y: number[];
}

const widgets = new Map<string, Widget>();
const traces = new Map<string, Trace[]>();
const listeners = new Map<string, Set<() => void>>();

export function find(id: string): Widget | undefined {
  return widgets.get(id);
}

export function tracesOf(plot: string): Trace[] {
  return traces.get(plot) ?? [];
}

/** For a presenter that has just begun, and so knows nothing of what was there. */
export function replaceAll(fresh: Widget[]): void {
  widgets.clear();
  traces.clear();
  for (const widget of fresh) widgets.set(widget.id, widget);
  tell([...listeners.keys()]);
}

export function apply(screen: Screen): void {
  for (const id of screen.removed) {
    widgets.delete(id);
    traces.delete(id);
  }
  for (const widget of screen.widgets) {
    widgets.set(widget.id, widget);
    if (widget.kind === "Plot") {
      const had = tracesOf(widget.id);
      traces.set(
        widget.id,
        widget.lines.map((_, line) => had[line] ?? { x: [], y: [] }),
      );
    }
  }
  for (const points of screen.points) {
    const trace = tracesOf(points.plot)[points.line];
    for (const axis of ["x", "y"] as const) {
      trace[axis].length = points.kept;
      trace[axis].push(...points[axis].data);
    }
  }
  tell([...screen.widgets.map(({ id }) => id), ...screen.points.map(({ plot }) => plot)]);
}

function tell(ids: string[]): void {
  for (const id of ids) for (const listener of listeners.get(id) ?? []) listener();
}

export function useWidget(id: string): Widget | undefined {
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  useLayoutEffect(() => {
    const mine = listeners.get(id) ?? new Set();
    const listener = () => redraw(undefined);
    listeners.set(id, mine.add(listener));
    return () => {
      mine.delete(listener);
      if (!mine.size && listeners.get(id) === mine) listeners.delete(id);
    };
  }, [id]);
  return widgets.get(id);
}
