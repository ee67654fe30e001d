// A plot. The presenter has chosen its limits, ticks and points, and uPlot rules it.

import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { type Trace, tracesOf } from "../mirror";
import { press, send } from "../outbox";
import { colour, cssColour, look } from "../platform";
import type { Line, Plot } from "../records";
import { useWatched } from "../watched";
import type { View } from "./shown";

function drawLine(chart: uPlot, { role, style }: Line, { x, y }: Trace): void {
  const { ctx } = chart;
  const ratio = uPlot.pxRatio;
  const across = x.map((value) => chart.valToPos(value, "x", true));
  const down = y.map((value) => chart.valToPos(value, "y", true));
  const zero = chart.valToPos(0, "y", true);
  const path = new Path2D();
  for (const [n, at] of across.entries()) {
    if (style === "segments" && n % 2 === 0) path.moveTo(at, down[n]);
    else path.lineTo(at, down[n]);
  }
  ctx.strokeStyle = colour(role);
  ctx.fillStyle = colour(role, { bars: 0.75, area: 0.25, band: 0.16 }[style] ?? 1);
  if (style === "bars") {
    const width = 0.86 * (across.length > 1 ? across[1] - across[0] : 12 * ratio);
    for (const [n, at] of across.entries()) {
      ctx.fillRect(at - width / 2, down[n], width, zero - down[n]);
    }
  } else if (style === "band") {
    ctx.fillRect(across[0], down[0], across[1] - across[0], down[1] - down[0]);
  } else if (style === "area") {
    path.lineTo(across[across.length - 1], zero);
    path.lineTo(across[0], zero);
    ctx.fill(path);
  } else if (style !== "dots") {
    ctx.lineJoin = "round";
    ctx.lineWidth = (style === "dashed" || style === "segments" ? 1.3 : 2) * ratio;
    ctx.setLineDash(style === "dashed" ? [6 * ratio, 5 * ratio] : []);
    ctx.stroke(path);
  }
  const dotted = { history: across.length - 1, points: 0, dots: 0 }[style] ?? across.length;
  ctx.beginPath();
  for (let n = dotted; n < across.length; n++) {
    ctx.moveTo(across[n], down[n]);
    ctx.arc(across[n], down[n], 3 * ratio, 0, 2 * Math.PI);
  }
  ctx.fill();
}

function newChart(holder: HTMLElement, now: () => Plot): uPlot {
  const size = Number.parseFloat(getComputedStyle(holder).fontSize);
  const font = `${size}px chalklab, "chalklab signs", sans-serif`;
  const axis = (which: "x" | "y", room: () => number): uPlot.Axis => ({
    font,
    size: room,
    gap: 4,
    stroke: colour("muted"),
    grid: { stroke: colour("control"), width: 1 },
    ticks: { show: false },
    splits: () => now()[which].ticks,
    filter: (_, ticks) => ticks,
    values: () => now()[which].numbers,
  });
  const widest = () => Math.max(3, ...now().y.numbers.map(({ length }) => length));
  const draw = (chart: uPlot) => {
    const { ctx, bbox } = chart;
    const traces = tracesOf(now().id);
    ctx.save();
    ctx.beginPath();
    ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
    ctx.clip();
    now().lines.forEach((line, n) => {
      if (traces[n]?.x.length) drawLine(chart, line, traces[n]);
    });
    ctx.restore();
  };
  const options: uPlot.Options = {
    width: holder.clientWidth,
    height: holder.clientHeight,
    padding: [6, 14, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: () => [now().x.low, now().x.high] },
      y: { range: () => [now().y.low, now().y.high] },
    },
    axes: [axis("x", () => size + 8), axis("y", () => 0.58 * size * widest() + 8)],
    // Its lines need not share their x, or keep it in order, as uPlot's own series must.
    series: [{}, { paths: () => null, points: { show: false } }],
    hooks: { draw: [draw] },
  };
  return new uPlot(options, limits(now()), holder);
}

function limits({ x, y }: Plot): uPlot.AlignedData {
  return [
    [x.low, x.high],
    [y.low, y.high],
  ];
}

/** Tell the presenter where a pointer is, in shares of the axes. */
function tell(chart: uPlot, id: string, event: MouseEvent, down: boolean, wheel = 0): void {
  const { left, bottom, width, height } = chart.over.getBoundingClientRect();
  const at: [number, number] = [(event.clientX - left) / width, (bottom - event.clientY) / height];
  send({ kind: "PlotPointer", id, at, down, wheel, shift: event.shiftKey });
}

function listen(chart: uPlot, now: () => Plot): void {
  const { over } = chart;
  over.addEventListener("click", () => now().interactive || press(now().id));
  if (!now().interactive) return;
  const isHeld = (event: PointerEvent) => over.hasPointerCapture(event.pointerId);
  over.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    over.setPointerCapture(event.pointerId);
    tell(chart, now().id, event, true);
  });
  over.addEventListener("pointermove", (event) => {
    if (event.isPrimary) tell(chart, now().id, event, isHeld(event));
  });
  over.addEventListener("pointerup", (event) => {
    if (event.isPrimary) tell(chart, now().id, event, false);
  });
  over.addEventListener("pointercancel", () => send({ kind: "PlotPointer", id: now().id }));
  const turn = (event: WheelEvent) => {
    event.preventDefault();
    tell(chart, now().id, event, false, -event.deltaY / (event.deltaMode ? 3 : 100));
  };
  over.addEventListener("wheel", turn, { passive: false });
}

export const PlotView: View<Plot> = ({ widget }) => {
  const holder = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot | null>(null);
  const latest = useRef(widget);
  latest.current = widget;
  const appearance = useWatched(look);
  useLayoutEffect(() => {
    const element = holder.current as HTMLElement;
    const made = newChart(element, () => latest.current);
    const observer = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    listen(made, () => latest.current);
    chart.current = made;
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [appearance]);
  useLayoutEffect(() => chart.current?.setData(limits(widget)));

  const { id, x, y, lines, legend, blank } = widget;
  return (
    <>
      <ul class="legend">
        {lines.map(({ label, role }, index) =>
          legend && label ? (
            <li key={index} style={{ "--swatch": cssColour(role) }}>
              {label}
            </li>
          ) : null,
        )}
      </ul>
      <div
        class={widget.interactive ? "plot interactive" : "plot"}
        style={{ height: widget.height ? `min(${widget.height / 16}rem, 50vh)` : undefined }}
        data-id={id}
        role="img"
        aria-label={widget.label}
      >
        <span class="y">
          {y.wordings.find(({ length }) => length < (widget.height ? 40 : 19)) ?? y.wordings.at(-1)}
        </span>
        <div class="chart" ref={holder} />
        {blank && <span class="blank">{blank}</span>}
        <span class="x">{x.wordings[0]}</span>
      </div>
    </>
  );
};
